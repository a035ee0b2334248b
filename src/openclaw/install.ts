import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { PRODUCT, VERSION } from "#model/product.ts";
import { UserError } from "#model/user-error.ts";
import { type Config, readConfig } from "./config/read.ts";
import { type OpenClaw, runOpenClaw } from "./find.ts";
import { obstacleFault, rejectedConfig, unreadableConfig, versionFault } from "./fitness.ts";
import { type Hook, hookState, pluginFolder } from "./hook-state.ts";

/** One call to OpenClaw's command line, and the changes that it makes. */
interface Step {
  args: string[];
  changes: string[];
}

/** Brings OpenClaw to have the plugin, and returns what that changed. `onWork` is told before anything slow. */
export async function installHook(openclaw: OpenClaw, hook: Hook, onWork: () => void): Promise<string[]> {
  const config = readConfig();
  refuse(versionFault(openclaw) ?? unreadableConfig(openclaw, config) ?? obstacleFault(openclaw, config));
  const { code, target, allowed, unset } = hookState(config, hook);

  // The settings go first, so that a running gateway loads the plugin once, and as it should be.
  const steps: Step[] = [];
  if (unset.length > 0) {
    steps.push({
      args: ["config", "set", "--batch-json", JSON.stringify(unset)],
      changes: unset.map(({ path, value }) => `Set ${path} to ${value} in ${config.file}`),
    });
  }
  if (code !== "current" || !allowed) {
    steps.push({
      args: ["plugins", "install", hook.source, "--force", "--accept-capabilities"],
      changes: [
        `${code === "absent" ? "Installed" : "Updated"} the plugin, version ${VERSION}, in ${target}`,
        ...(allowed ? [] : [`Added ${PRODUCT} to plugins.allow`]),
      ],
    });
  }
  if (steps.length === 0) return [];
  onWork();
  return carryOut(openclaw, config, steps);
}

export async function uninstallHook(openclaw: OpenClaw, onWork: () => void): Promise<string[]> {
  const config = readConfig();
  const target = pluginFolder(config);
  if (!existsSync(target)) return [];
  refuse(unreadableConfig(openclaw, config));
  onWork();
  const changes = [`Removed ${target}`, `Disabled the plugin in ${config.file}`];
  return carryOut(openclaw, config, [{ args: ["plugins", "uninstall", PRODUCT, "--force"], changes }]);
}

/** Either every step succeeds, or the config is left as it was. */
async function carryOut(openclaw: OpenClaw, config: Config, steps: Step[]): Promise<string[]> {
  const originals = config.files.map((file) => ({ file, bytes: readFileSync(file) }));
  const rewritten = (): typeof originals => originals.filter(({ file, bytes }) => !bytes.equals(readFileSync(file)));
  let lostComments = false;
  for (const { args } of steps) {
    const { ok, stderr, complaint } = await runOpenClaw(openclaw, args);
    lostComments ||= stderr.includes("strip JSON5 comments");
    if (ok) continue;
    for (const { file, bytes } of rewritten()) writeFileSync(file, bytes);
    refuse(await rejectedConfig(openclaw, config));
    refuse(`\`openclaw ${args[0]} ${args[1]}\` failed, and your config is as it was: ${complaint}`);
  }

  const changes = steps.flatMap((step) => step.changes);
  // OpenClaw's own backups rotate away after a few more writes.
  for (const { file, bytes } of lostComments ? rewritten() : []) {
    const copy = `${file}.commented-${Date.now()}`;
    writeFileSync(copy, bytes, { mode: 0o600 });
    changes.push(`Kept your comments, which OpenClaw drops when it writes a config, in ${copy}`);
  }
  return changes;
}

function refuse(fault: string | undefined): void {
  if (fault) throw new UserError(fault);
}
