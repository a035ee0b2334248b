import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { RecentMap } from "#model/recent-map.ts";
import { getJson } from "./http.ts";
import { onEvents } from "./live.ts";
import { onSignOut } from "./session.ts";

export interface Resource<T> {
  /** The last answer. It stays while a refresh is under way or has failed. */
  data?: T;
  error?: Error;
  reload(): void;
}

export interface Refresh {
  /** Events after which to load again, such as `ACTION_EVENTS`. */
  on?: readonly string[];
  /** Narrows those events by their data. */
  when?: (data: never) => boolean;
  /** The least time between two loads. */
  everyMs?: number;
  /** How to load it, where one request is not enough. */
  get?: (url: string, signal: AbortSignal) => Promise<unknown>;
}

/** The last answers, so that Back paints at once. */
const answers = new RecentMap<string, unknown>(20);
onSignOut(() => answers.clear());

/** The JSON at `url`, kept fresh: it is loaded again after the named events and after a lost connection. */
export function useResource<T>(url: string | undefined, refresh: Refresh = {}): Resource<T> {
  const { on = [], when, everyMs = 1000, get = getJson } = refresh;
  const [, redraw] = useState({});
  const resource = useMemo<Resource<T>>(() => ({ data: answers.get(url ?? "") as T, reload(): void {} }), [url]);

  const wanted = useRef(when);
  wanted.current = when;

  useEffect(() => {
    if (!url) return;
    const left = new AbortController();
    let busy = false;
    let stale = false;

    const load = async (): Promise<void> => {
      // A hidden tab catches up when it is shown.
      stale = busy || (document.hidden && resource.data !== undefined);
      if (stale || left.signal.aborted) return;
      busy = true;
      try {
        resource.data = (await get(url, left.signal)) as T;
        resource.error = undefined;
        answers.set(url, resource.data);
      } catch (error) {
        resource.error = error as Error;
      }
      if (left.signal.aborted) return;
      redraw({});
      setTimeout(() => {
        busy = false;
        if (stale) void load();
      }, everyMs);
    };

    resource.reload = (): void => {
      busy = false;
      void load();
    };
    void load();
    document.addEventListener("visibilitychange", () => stale && load(), { signal: left.signal });
    const stopRestarts = onEvents(["reset", "reconnected"], load);
    const stopChanges = onEvents(on, (data) => wanted.current?.(data as never) !== false && load());
    return () => {
      left.abort();
      stopRestarts();
      stopChanges();
    };
  }, [url]);

  return { ...resource, reload: () => resource.reload() };
}
