import { Command } from "commander";
import { ownCommand } from "#cli/self.ts";
import { portOption, serve, untilStopped } from "#cli/serving.ts";
import { dataFolder } from "#guard/data-folder.ts";

export default new Command("serve")
  .description("only serve the dashboard: change nothing in OpenClaw, and print no sign-in link")
  .addOption(portOption)
  .action(async ({ port }: { port?: number }) => {
    const stopped = untilStopped();
    const server = await serve(dataFolder(), port);
    console.log(`The dashboard is at http://localhost:${server.port}\nTo sign a browser in: ${ownCommand("open")}`);
    await stopped;
    await server.close();
  });
