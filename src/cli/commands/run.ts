import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { dataFolder } from "#guard/data-folder.ts";
import { DEFAULT_PORT, PRODUCT } from "#model/product.ts";
import { startServer } from "#server/serve.ts";

export default new Command("run")
  .description("serve the dashboard")
  .option("--port <number>", "the dashboard's port", Number, DEFAULT_PORT)
  .action(async ({ port }) => {
    const assets = fileURLToPath(new URL(/* @vite-ignore */ "../../dashboard", import.meta.url));
    const server = await startServer({ folder: dataFolder(), port, assets, command: PRODUCT });
    console.log(`Serving http://localhost:${server.port}`);
  });
