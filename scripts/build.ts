import { build } from "vite";

/** Bundles one Node entry with its libraries, so that it runs from anywhere with nothing installed beside it. */
async function buildForNode(name: string): Promise<void> {
  await build({
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: `src/${name}/index.ts`,
      outDir: `dist/${name}`,
      rolldownOptions: { output: { entryFileNames: "index.js" } },
    },
  });
}

await Promise.all([buildForNode("plugin"), buildForNode("cli"), build({ logLevel: "warn" })]);
