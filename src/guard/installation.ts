import { existsSync, realpathSync } from "node:fs";
import type { Installation } from "#model/call.ts";
import { DEFAULT_PORT, GATEWAY_PORT } from "#model/product.ts";
import { locateOpenClaw } from "#openclaw/locations.ts";
import type { DataFolder } from "./data-folder.ts";

/** The parts of OpenClaw's config that say what to protect and who the owner is. */
export interface HostConfig {
  gateway?: { port?: number };
  commands?: { ownerAllowFrom?: (string | number)[] };
}

/** The engine compares paths with their links resolved. */
function real(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

export function describeInstallation(
  folder: DataFolder,
  config: HostConfig = {},
  pluginDir?: string,
  dashboardPort: number = DEFAULT_PORT,
): Installation {
  const { stateDir, configFile } = locateOpenClaw();
  const paths = [folder.root, configFile, ...(pluginDir ? [pluginDir] : [])];
  return {
    state_dir: real(stateDir),
    data_folder: real(folder.root),
    protected_paths: [...new Set([...paths, ...paths.map(real)])],
    protected_ports: [config.gateway?.port ?? GATEWAY_PORT, dashboardPort],
    owners: (config.commands?.ownerAllowFrom ?? []).map((owner) => String(owner).replace(/^[a-z-]+:/, "")),
  };
}
