import { dataFolder } from "#guard/data-folder.ts";
import { LiveGuard } from "#guard/live-guard.ts";
import { warmUp } from "#guard/warm-up.ts";
import { PRODUCT } from "#model/product.ts";
import { Bridge } from "./bridge.ts";
import type { PluginApi } from "./host.ts";
import { currentInstallation } from "./installation.ts";

/** Names this build of the code. */
declare const BUILD_ID: string;

let isWarm = false;

/** All that one build may assume of what another left in `globalThis`. This shape never changes. */
interface Shared {
  build: string;
  bridge: unknown;
  retire(): void;
}

/**
 * OpenClaw loads a fresh copy of this module for each `register()`, so the copies meet in `globalThis`.
 * After an upgrade the new build takes over, and runs in flight finish with the old one.
 */
export function sharedBridge(api: PluginApi): Bridge {
  const folder = dataFolder(api.pluginConfig?.dataFolder || undefined);
  const slots = globalThis as unknown as Record<symbol, Shared | undefined>;
  const slot = Symbol.for(`openclaw-guard:${folder.root}`);
  const earlier = slots[slot];
  if (earlier?.build === BUILD_ID) return earlier.bridge as Bridge;

  earlier?.retire();
  const bridge = new Bridge(new LiveGuard(folder, "plugin", currentInstallation(folder, api)));
  slots[slot] = { build: BUILD_ID, bridge, retire: () => bridge.live.stop("upgrade") };
  if (!isWarm) warmUp(bridge.live.guard.policy).catch((error) => api.logger.warn(`${PRODUCT}: ${error}`));
  isWarm = true;
  return bridge;
}
