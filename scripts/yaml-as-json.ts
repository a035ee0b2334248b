import type { Plugin } from "vite";
import { parse } from "yaml";

/** Parses the built-in policy at build time, so that the gateway pays only for `JSON.parse`. */
export const yamlAsJson: Plugin = {
  name: "yaml-as-json",
  transform: {
    filter: { id: /\.yaml$/ },
    handler: (source) => {
      const json = JSON.stringify(parse(source, { maxAliasCount: -1, merge: true }));
      return { code: `export default JSON.parse(${JSON.stringify(json)})`, map: null };
    },
  },
};
