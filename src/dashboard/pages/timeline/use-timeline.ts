import { useEffect, useMemo, useState } from "preact/hooks";
import { withQuery } from "#dashboard/data/http.ts";
import { onAction } from "#dashboard/data/live.ts";
import { type Resource, useResource } from "#dashboard/data/resource.ts";
import type { ActionSummary } from "#model/action.ts";
import type { Timeline } from "#model/api.ts";

const PAINT_MS = 200;

/** A session's timeline, kept live. A long one is megabytes, so it is loaded again only for a new run's prompt. */
export function useTimeline(session: string): Resource<Timeline> {
  const [changes, setChanges] = useState({ byId: new Map<string, ActionSummary>() });
  const known = useMemo(() => ({ sessions: new Set([session]), runs: new Set<string>() }), []);
  const belongs = (action: ActionSummary): boolean =>
    known.sessions.has(action.session) || known.sessions.has(action.parent_session ?? "");

  const resource = useResource<Timeline>(withQuery("/api/timeline", { session }), {
    on: ["action.created"],
    when: (action: ActionSummary) => belongs(action) && !known.runs.has(action.run_id),
  });

  useEffect(() => {
    let isPaintDue = false;
    return onAction((action) => {
      if (!belongs(action)) return;
      changes.byId.set(action.action_id, action);
      if (isPaintDue) return;
      isPaintDue = true;
      setTimeout(() => {
        isPaintDue = false;
        setChanges({ ...changes });
      }, PAINT_MS);
    });
  }, []);

  const data = useMemo(() => {
    if (!resource.data) return undefined;
    const { runs, actions } = resource.data;
    for (const part of [...runs, ...actions]) {
      known.sessions.add(part.session);
      known.runs.add(part.run_id);
    }
    const byId = new Map(actions.map((action) => [action.action_id, action]));
    for (const [id, action] of changes.byId) {
      if (progressOf(action) > progressOf(byId.get(id))) byId.set(id, action);
      else changes.byId.delete(id);
    }
    return { ...resource.data, actions: [...byId.values()] };
  }, [resource.data, changes]);

  return { ...resource, data };
}

/** An action only moves forward, so of two copies the one that got further is the newer. */
function progressOf(action: ActionSummary | undefined): number {
  return action ? 1 + Number(Boolean(action.resolution)) + Number(Boolean(action.finished_at)) : 0;
}
