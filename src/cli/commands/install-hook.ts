import { Command } from "commander";
import { ensureHook, requireOpenClaw } from "#cli/hook.ts";
import { dataFolder } from "#guard/data-folder.ts";

export default new Command("install-hook")
  .description("install or update the plugin through OpenClaw's own command line")
  .action(async () => ensureHook(await requireOpenClaw(), dataFolder()));
