import { build, type Plugin } from "vite";
import { checkChunk } from "./check-chunk.ts";
import { lazyBuiltins } from "./lazy-builtins.ts";
import { buildId, pluginPackage } from "./plugin-package.ts";
import { yamlAsJson } from "./yaml-as-json.ts";

/** How long the bundler took is no news to someone who runs `npm start`. */
const checks = { bundlerTimings: false };

/** V8 keeps a module's source for each load, at two bytes a character if any is past Latin-1. */
const LEAN = { charset: "ascii", comments: { jsdoc: false } } as const;

/** Bundles one Node entry with its libraries, so that it runs from anywhere with nothing installed beside it. */
async function buildForNode(name: string, ...plugins: Plugin[]): Promise<void> {
  await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    plugins: [yamlAsJson, buildId, ...plugins],
    ssr: { noExternal: true },
    // pdfkit reads its Unicode table from a file beside it, except in its variant for browsers.
    resolve: { alias: { "#binary-trie": "./binaryTrie.browser.js" } },
    build: {
      ssr: `src/${name}/index.ts`,
      outDir: `dist/${name}`,
      target: "esnext",
      // OpenClaw audits the plugin line by line, and so may its users.
      minify: name === "cli",
      license: { fileName: "THIRD-PARTY-LICENSES.md" },
      rolldownOptions: { checks, output: { entryFileNames: "index.js", chunkFileNames: "[name]-[hash].js", ...LEAN } },
    },
  });
}

await Promise.all([
  buildForNode("plugin", pluginPackage),
  buildForNode("cli", checkChunk, lazyBuiltins),
  build({ logLevel: "warn", build: { rolldownOptions: { checks } } }),
]);
