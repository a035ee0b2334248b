import { existsSync } from "node:fs";
import coerce from "semver/functions/coerce.js";
import { PRODUCT } from "#model/product.ts";
import { commandLine } from "./command-line.ts";
import type { Config } from "./config/read.ts";
import { type OpenClaw, runOpenClaw } from "./find.ts";

// Each function gives one sentence with the fix, or nothing where all is well.

/** The oldest release whose hooks the plugin is tested against. */
const OLDEST_OPENCLAW = "2026.9.6";

export function versionFault(openclaw: OpenClaw): string | undefined {
  if ((coerce(openclaw.version)?.compare(OLDEST_OPENCLAW) ?? -1) >= 0) return undefined;
  const update = commandLine(openclaw, "update");
  return `OpenClaw ${openclaw.version} is older than ${OLDEST_OPENCLAW}, whose hooks the guard needs: run \`${update}\`.`;
}

export function unreadableConfig(openclaw: OpenClaw, { file, problem }: Config): string | undefined {
  if (!existsSync(file)) {
    const onboard = commandLine(openclaw, "onboard");
    return `OpenClaw has no config at ${file}: run \`${onboard}\`, or set OPENCLAW_CONFIG_PATH to the one in use.`;
  }
  return (
    problem && `OpenClaw's config cannot be read: mend ${problem.file}, line ${problem.line} (${problem.message}).`
  );
}

/** A choice of the user's under which no install would load. Undoing it is left to them. */
export function obstacleFault(openclaw: OpenClaw, { root }: Config): string | undefined {
  const fix = (...args: string[]): string => `run \`${commandLine(openclaw, "config", ...args)}\`.`;
  const enabled = root.at("plugins", "enabled");
  if (enabled.value === false) return `OpenClaw has all plugins switched off: ${fix("set", enabled.key, "true")}`;
  const denial = root.at("plugins", "deny").children.find(({ text }) => text === PRODUCT);
  return denial && `OpenClaw's config denies this plugin: ${fix("unset", denial.key)}`;
}

/** Asks OpenClaw itself, which takes seconds. */
export async function rejectedConfig(openclaw: OpenClaw, { file }: Config): Promise<string | undefined> {
  const { ok, stdout, complaint } = await runOpenClaw(openclaw, ["config", "validate", "--json"]);
  if (ok) return undefined;
  const [issue] = stdout.startsWith("{") ? (JSON.parse(stdout).issues ?? []) : [];
  const cause = issue ? `${issue.path}: ${issue.message}` : complaint;
  return `OpenClaw rejects ${file} (${cause}): mend that, or run \`${commandLine(openclaw, "doctor", "--fix")}\`.`;
}
