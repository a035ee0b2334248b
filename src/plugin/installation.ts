import type { DataFolder } from "#guard/data-folder.ts";
import { describeInstallation } from "#guard/installation.ts";
import { lastServerAddress } from "#guard/server-address.ts";
import type { Installation } from "#model/call.ts";
import type { PluginApi } from "./host.ts";

/** What to protect, as things stand now. A `--port` flag, the gateway's or the dashboard's, is in no config. */
export function currentInstallation(folder: DataFolder, api: PluginApi, gatewayPort?: number): Installation {
  const { gateway, commands } = api.runtime.config.current();
  const config = { commands, gateway: { port: gatewayPort ?? gateway?.port } };
  return describeInstallation(folder, config, api.rootDir, lastServerAddress(folder)?.port);
}
