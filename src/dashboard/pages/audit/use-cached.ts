import { useEffect, useState } from "preact/hooks";
import { connection } from "#dashboard/data/live.ts";
import { type Refresh, type Resource, useResource } from "#dashboard/data/resource.ts";
import { type Answer, load, type Saved, save } from "./store.ts";

export interface Cached<T> extends Resource<T> {
  /** The server's own answer. `data` falls back on the cache. */
  fresh?: T;
  /** When `data` was saved, if the server cannot confirm it now. */
  cachedAt?: number;
}

/** A resource that paints from IndexedDB until the server answers, and for as long as it does not. */
export function useCached<T extends Answer>(url: string, refresh: Refresh): Cached<T> {
  const resource = useResource<T>(url, refresh);
  const { data, error } = resource;
  const [found, setFound] = useState<Saved<T>>();

  useEffect(() => {
    let wanted = true;
    const saving = data && !error && connection.peek() !== "lost" ? save(url, data) : undefined;
    void Promise.resolve(saving).then(async () => {
      const saved = await load<T>(url);
      if (wanted) setFound(saved);
    });
    return () => {
      wanted = false;
    };
  }, [url, data]);

  const saved = found?.url === url ? found : undefined;
  const confirmed = data !== undefined && !error && connection.value !== "lost";
  return {
    ...resource,
    data: data ?? saved?.data,
    fresh: confirmed ? data : undefined,
    cachedAt: confirmed ? undefined : saved?.at,
  };
}
