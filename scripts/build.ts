import { randomUUID } from "node:crypto";
import { build } from "vite";
import { yamlAsJson } from "./yaml-as-json.ts";

/** Bundles one Node entry with its libraries, so that it runs from anywhere with nothing installed beside it. */
async function buildForNode(name: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    plugins: [yamlAsJson],
    define: { BUILD_ID: JSON.stringify(randomUUID()) },
    ssr: { noExternal: true },
    build: {
      ssr: `src/${name}/index.ts`,
      outDir: `dist/${name}`,
      rolldownOptions: { output: { entryFileNames: "index.js", chunkFileNames: "[name]-[hash].js" } },
    },
  });
}

await Promise.all([buildForNode("plugin"), buildForNode("cli"), build({ logLevel: "warn" })]);
