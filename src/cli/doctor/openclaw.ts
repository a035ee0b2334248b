import { hookFor, NO_OPENCLAW, strayFolderFault } from "#cli/hook.ts";
import { ownCommand } from "#cli/self.ts";
import type { DataFolder } from "#guard/data-folder.ts";
import { type Config, readConfig } from "#openclaw/config/read.ts";
import type { OpenClaw } from "#openclaw/find.ts";
import { obstacleFault, rejectedConfig, unreadableConfig, versionFault } from "#openclaw/fitness.ts";
import { hookState } from "#openclaw/hook-state.ts";
import { type Check, failingWith } from "./check.ts";

/** `guarded` tells that a gateway's heartbeat is there, as it is when OpenClaw runs in a container. */
export async function* checkOpenClaw(
  openclaw: OpenClaw | undefined,
  folder: DataFolder,
  guarded: boolean,
): AsyncGenerator<Check> {
  if (!openclaw) {
    const elsewhere = "OpenClaw's command line is not here, so its version and config are unchecked.";
    yield { link: "openclaw", status: guarded ? "warn" : "fail", message: guarded ? elsewhere : NO_OPENCLAW };
    return;
  }
  yield failingWith("openclaw", versionFault(openclaw), `Version ${openclaw.version}`);
  const config = readConfig();
  const fault = unreadableConfig(openclaw, config) ?? (await rejectedConfig(openclaw, config));
  yield failingWith("config", fault, `${config.file} is valid`);
  if (!config.problem) yield checkPlugin(openclaw, config, folder);
}

function checkPlugin(openclaw: OpenClaw, config: Config, folder: DataFolder): Check {
  const state = hookState(config, hookFor(folder));
  const { code, allowed, unset, target } = state;
  const [lack] = [
    ...(code === "absent" ? ["The plugin is not installed"] : []),
    ...(code === "outdated" ? ["The installed plugin is not this build"] : []),
    ...(allowed ? [] : ["plugins.allow leaves the plugin out"]),
    ...unset.map(({ path, value }) => `${path} is not ${value}`),
  ];
  const fault =
    obstacleFault(openclaw, config) ??
    strayFolderFault(folder, state) ??
    (lack && `${lack}: run \`${ownCommand("install-hook")}\`.`);
  return failingWith("plugin", fault, `Installed in ${target}`);
}
