import { Command } from "commander";
import { ensureHook, NO_OPENCLAW } from "#cli/hook.ts";
import { ownCommand } from "#cli/self.ts";
import { noBrowserOption, portOption, runningPort, serve, showSignIn, untilStopped } from "#cli/serving.ts";
import { type DataFolder, dataFolder } from "#guard/data-folder.ts";
import { findOpenClaw } from "#openclaw/find.ts";

interface Options {
  port?: number;
  browser: boolean;
  once?: boolean;
}

export default new Command("run")
  .description("install the plugin into OpenClaw if need be, and serve the dashboard")
  .addOption(portOption)
  .addOption(noBrowserOption)
  .option("--once", "start, check that the dashboard and its API answer, and exit")
  .action(async ({ port, browser, once }: Options) => {
    const folder = dataFolder();
    // The server comes first, so that a busy port leaves OpenClaw's config alone.
    const server = await serve(folder, port);
    try {
      const openclaw = await findOpenClaw();
      if (openclaw) await ensureHook(openclaw, folder);
      else console.warn(`warning: ${NO_OPENCLAW}\nOnly ${folder.root} is served. For a tour: ${ownCommand("demo")}`);
      if (once) return await checkOnce(folder, server.port);

      const stopped = untilStopped();
      await showSignIn(folder, server.port, browser);
      console.log("Ctrl-C stops the dashboard. An installed plugin goes on guarding without it.");
      await stopped;
    } finally {
      await server.close();
    }
  });

async function checkOnce(folder: DataFolder, port: number): Promise<void> {
  const page = await fetch(`http://127.0.0.1:${port}/`);
  if (page.ok && (await runningPort(folder)) === port) {
    console.log(`The dashboard and its API answer on port ${port}.`);
    return;
  }
  console.error(`The ${page.ok ? "API" : "dashboard"} did not answer: \`${ownCommand("doctor")}\` tests each link.`);
  process.exitCode = 1;
}
