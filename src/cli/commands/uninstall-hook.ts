import { Command } from "commander";
import { requireOpenClaw } from "#cli/hook.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { uninstallHook } from "#openclaw/install.ts";

export default new Command("uninstall-hook")
  .description("remove the plugin from OpenClaw, and keep the record")
  .action(async () => {
    const changes = await uninstallHook(await requireOpenClaw(), () =>
      console.log("Removing the plugin through OpenClaw, which takes some seconds..."),
    );
    for (const change of changes) console.log(`  ${change}`);
    console.log(
      changes.length > 0
        ? `Tool calls are no longer guarded. The record stays in ${dataFolder().root}`
        : "The plugin is not installed. Nothing changed.",
    );
  });
