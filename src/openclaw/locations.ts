import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export interface OpenClawLocations {
  home: string;
  stateDir: string;
  configFile: string;
}

/** Where OpenClaw keeps its state and config, in the order in which it looks itself. */
export function locateOpenClaw(env: NodeJS.ProcessEnv = process.env): OpenClawLocations {
  const userHome = env.HOME || env.USERPROFILE || homedir();
  const expand = (path: string, base: string): string => resolve(path.replace(/^~(?=$|[\\/])/, base));
  const home = env.OPENCLAW_HOME ? expand(env.OPENCLAW_HOME, userHome) : userHome;
  const stateDir = env.OPENCLAW_STATE_DIR
    ? expand(env.OPENCLAW_STATE_DIR, home)
    : currentOrLegacy(home, ".openclaw", ".clawdbot");
  const configFile = env.OPENCLAW_CONFIG_PATH
    ? expand(env.OPENCLAW_CONFIG_PATH, home)
    : currentOrLegacy(stateDir, "openclaw.json", "clawdbot.json");
  return { home, stateDir, configFile };
}

function currentOrLegacy(folder: string, current: string, legacy: string): string {
  return join(folder, !existsSync(join(folder, current)) && existsSync(join(folder, legacy)) ? legacy : current);
}
