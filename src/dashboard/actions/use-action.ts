import { ACTION_EVENTS } from "#dashboard/data/live.ts";
import { type Resource, useResource } from "#dashboard/data/resource.ts";
import type { ActionSummary } from "#model/action.ts";
import type { Reads } from "#model/api.ts";

/** One action in full, followed to its end. */
export function useAction(id: string): Resource<Reads["/api/actions/:id"]> {
  return useResource(`/api/actions/${encodeURIComponent(id)}`, {
    on: ACTION_EVENTS,
    when: (changed: ActionSummary) => changed.action_id === id,
    everyMs: 100,
  });
}
