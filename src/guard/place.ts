import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Place } from "#model/call.ts";
import { expandHome, readConfig } from "#openclaw/config/read.ts";

/** An agent's workspace by OpenClaw's config, for callers that have no gateway to ask. */
export function configuredPlace(agent: string, configFile?: string): Place {
  const { root, home, stateDir } = readConfig(configFile);
  const named = root.at("agents", "entries", agent, "workspace").or(root.at("agents", "defaults", "workspace")).text;
  return { home: homedir(), workspace: named ? resolve(expandHome(named, home)) : join(stateDir, "workspace") };
}
