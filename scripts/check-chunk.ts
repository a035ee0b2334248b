import type { Plugin } from "vite";

/** Puts all that `check` needs into one file, since each further module costs Node about a millisecond to load. */
export const checkChunk: Plugin = {
  name: "check-chunk",
  outputOptions: (options) => ({
    ...options,
    codeSplitting: { groups: [{ name: "main", test: /src[\\/]cli[\\/](?:main|commands[\\/]check)\.ts$/ }] },
  }),
};
