import { useEffect, useMemo } from "preact/hooks";
import { getJson, withQuery } from "#dashboard/data/http.ts";
import { onAction, onEvent } from "#dashboard/data/live.ts";
import type { Resource } from "#dashboard/data/resource.ts";
import { LiveTimeline, type TimelineView } from "./live-timeline.ts";

const PAGE = 250;

/** A session's timeline, which grows backwards page by page, and forwards as calls are made. */
export function useTimeline(session: string): Resource<TimelineView> {
  const timeline = useMemo(
    () =>
      new LiveTimeline(session, (before, signal) =>
        getJson(withQuery("/api/timeline", { session, before, limit: PAGE }), signal),
      ),
    [session],
  );
  const reload = (): void => void timeline.load();

  useEffect(() => {
    reload();
    const stops = [
      onAction((action) => timeline.receive(action)),
      onEvent("reset", reload),
      onEvent("reconnected", () => timeline.state.peek().error && reload()),
    ];
    return () => {
      for (const stop of stops) stop();
      timeline.cancel();
    };
  }, [timeline]);

  return { ...timeline.state.value, reload };
}
