import { onTestFinished } from "vitest";
import type { DataFolder } from "#guard/data-folder.ts";
import { LiveGuard } from "#guard/live-guard.ts";
import { Rehearsal, SAMPLE_STAGE } from "#guard/rehearsal.ts";

/** A plugin's guard on a data folder, with a stream and a heartbeat of its own. `agent` plays calls to it. */
export function testGateway(folder: DataFolder) {
  const live = new LiveGuard(folder, "plugin", SAMPLE_STAGE.installation);
  live.gatewayPort = 18789;
  live.start();
  onTestFinished(() => live.stop("test ended"));
  return { live, agent: new Rehearsal(live.store.policy, SAMPLE_STAGE, live) };
}
