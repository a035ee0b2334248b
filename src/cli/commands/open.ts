import { Command } from "commander";
import { noBrowserOption, portOption, runningPort, serve, showSignIn, untilStopped } from "#cli/serving.ts";
import { dataFolder } from "#guard/data-folder.ts";

export default new Command("open")
  .description("sign a browser in to the dashboard, and start the server if none is running")
  .addOption(portOption)
  .addOption(noBrowserOption)
  .action(async ({ port, browser }: { port?: number; browser: boolean }) => {
    const folder = dataFolder();
    const running = await runningPort(folder);
    if (running !== undefined) return showSignIn(folder, running, browser);

    const stopped = untilStopped();
    const server = await serve(folder, port);
    await showSignIn(folder, server.port, browser);
    console.log("No server was running, so this one serves until Ctrl-C.");
    await stopped;
    await server.close();
  });
