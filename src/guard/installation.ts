import type { Installation } from "#model/call.ts";
import { DEFAULT_PORT } from "#model/product.ts";
import { locateOpenClaw } from "#openclaw/locations.ts";
import type { DataFolder } from "./data-folder.ts";

const GATEWAY_PORT = 18789;

/** The parts of OpenClaw's config that say what to protect and who the owner is. */
export interface HostConfig {
  gateway?: { port?: number };
  commands?: { ownerAllowFrom?: (string | number)[] };
}

export function describeInstallation(folder: DataFolder, config: HostConfig = {}, pluginDir?: string): Installation {
  const { stateDir, configFile } = locateOpenClaw();
  return {
    state_dir: stateDir,
    protected_paths: [folder.root, configFile, ...(pluginDir ? [pluginDir] : [])],
    protected_ports: [config.gateway?.port ?? GATEWAY_PORT, DEFAULT_PORT],
    owners: (config.commands?.ownerAllowFrom ?? []).map((owner) => String(owner).replace(/^[a-z-]+:/, "")),
  };
}
