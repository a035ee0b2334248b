import { join, resolve, sep } from "node:path";
import { agentsOf, rosterOf } from "#openclaw/config/agents.ts";
import { type Config, expandHome, readConfig } from "#openclaw/config/read.ts";

/** Where OpenClaw's config has an agent work. */
export function workspaceOf(agent: string, { root, home, stateDir, variables }: Config): string {
  const roster = rosterOf(root);
  const own = roster.get(agent)?.at("workspace").text;
  const shared = root.at("agents", "defaults", "workspace").text;
  const sole = shared ?? variables.OPENCLAW_WORKSPACE_DIR ?? "workspace";
  const oneOfMany = shared ? join(shared, agent) : `workspace-${agent}`;
  return resolve(stateDir, expandHome(own ?? (roster.size > 1 ? oneOfMany : sole), home));
}

/**
 * The folders in which this machine's agents work. One that holds OpenClaw's whole state, such as the home folder,
 * is left out: the default data folder lies in it, and has only self-protection to rely on, as OpenClaw's config has.
 */
export function agentWorkspaces(): string[] {
  const config = readConfig();
  return agentsOf(config.root)
    .map(({ id }) => workspaceOf(id, config))
    .filter((folder) => !join(config.stateDir, sep).startsWith(join(folder, sep)));
}
