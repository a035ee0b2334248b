import { join, resolve } from "node:path";
import { locateOpenClaw } from "#openclaw/locations.ts";

const NAMES = {
  journal: "journal",
  heartbeats: "heartbeats",
  packs: "packs",
  policies: "policies",
  lastGood: "policies/last-good.json",
  scans: "scans",
  state: "rv-state.json",
  settings: "settings.yaml",
  index: "index.sqlite",
  server: "server.json",
  fingerprintKey: "fingerprint-key",
  readToken: "read-token",
  hookToken: "hook-token",
} as const;

/** The absolute path of everything that the guard keeps. */
export type DataFolder = Record<keyof typeof NAMES | "root", string>;

export function dataFolder(root: string = defaultRoot()): DataFolder {
  const paths = Object.entries(NAMES).map(([key, name]) => [key, resolve(root, name)]);
  return { root: resolve(root), ...Object.fromEntries(paths) };
}

function defaultRoot(): string {
  return process.env.OPENCLAW_GUARD_HOME || join(locateOpenClaw().stateDir, "guard");
}
