import { globSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { expandHome, readConfig } from "#openclaw/config/read.ts";

/**
 * The folders in which this machine's agents work. One that holds OpenClaw's whole state, such as the home folder,
 * is left out: the default data folder lies in it, and has only self-protection to rely on, as OpenClaw's config has.
 */
export function agentWorkspaces(): string[] {
  const { root, home, stateDir, variables } = readConfig();
  const agents = root.at("agents");
  const named = [agents.at("defaults"), ...agents.at("entries").children, ...agents.at("list").children];
  return [variables.OPENCLAW_WORKSPACE_DIR, ...named.map((agent) => agent.at("workspace").text)]
    .flatMap((folder) => (folder ? [resolve(stateDir, expandHome(folder, home))] : []))
    .concat(globSync("workspace*", { cwd: stateDir }).map((name) => join(stateDir, name)))
    .filter((folder) => !join(stateDir, sep).startsWith(join(folder, sep)));
}
