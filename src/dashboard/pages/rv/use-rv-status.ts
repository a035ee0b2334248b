import { ACTION_EVENTS } from "#dashboard/data/live.ts";
import { type Resource, useResource } from "#dashboard/data/resource.ts";
import type { RvStatus } from "#model/monitors.ts";

/** Monitors also change when no action does, as when they expire, so pings refresh them too. */
export function useRvStatus(everyMs: number): Resource<RvStatus> {
  return useResource("/api/rv/status", { on: [...ACTION_EVENTS, "ping"], everyMs });
}
