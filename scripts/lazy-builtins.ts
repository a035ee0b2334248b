import type { Plugin } from "vite";

const NAMED_IMPORT = /^import \{([^}]*)\} from ("node:[^"]+");$/gm;
const DEFAULT_IMPORT = /^import ([\w$]+) from ("node:[^"]+");$/gm;

/**
 * Importing a built-in module makes Node read all its exports, which loads the streams, Web Crypto and much else that
 * is lazy otherwise. Asking for it by name loads only what is used.
 */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  renderChunk: (code) =>
    code
      .replace(
        NAMED_IMPORT,
        (_, names, id) => `const {${names.replaceAll(" as ", ": ")}} = globalThis.process.getBuiltinModule(${id});`,
      )
      .replace(DEFAULT_IMPORT, "const $1 = globalThis.process.getBuiltinModule($2);"),
};
