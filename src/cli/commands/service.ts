import { Command } from "commander";
import { ownCommand } from "#cli/self.ts";
import { installService, uninstallService } from "#cli/service/manage.ts";
import { portOption } from "#cli/serving.ts";

const install = new Command("install")
  .description("start the server now and at every login")
  .addOption(portOption)
  .action(async ({ port }: { port?: number }) => {
    const { file, advice } = await installService(port);
    console.log(`The server runs as a service, set up by ${file}\nTo sign a browser in: ${ownCommand("open")}`);
    if (advice) console.log(advice);
  });

const uninstall = new Command("uninstall").description("stop the service and remove it").action(() => {
  const file = uninstallService();
  console.log(file ? `Stopped the service and removed ${file}` : "No service is installed. Nothing changed.");
});

export default new Command("service")
  .description("keep the server running across logins, with systemd or launchd")
  .addCommand(install)
  .addCommand(uninstall);
