import type { Plugin } from "vite";

const BUILTIN_IMPORT = /^import (?:([\w$]+),? )?(?:\{([^}]*)\} )?from ("node:[^"]+");$/gm;

function declarationsFor(_: string, whole: string | undefined, names: string | undefined, id: string): string {
  const patterns = [whole, names && `{${names.replaceAll(" as ", ": ")}}`].filter(Boolean);
  return patterns.map((pattern) => `const ${pattern} = globalThis.process.getBuiltinModule(${id});`).join(" ");
}

/**
 * Importing a built-in module makes Node read all its exports, which loads the streams, Web Crypto and much else that
 * is lazy otherwise. Asking for it by name loads only what is used.
 */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  renderChunk: (code) => code.replace(BUILTIN_IMPORT, declarationsFor),
};
