import { navigate, useSearch } from "wouter-preact/use-browser-location";
import { type Query, withQuery } from "./http.ts";

/** The address's query, where a page keeps whatever should survive reload and Back. */
export function useQuery(): Record<string, string | undefined> {
  return Object.fromEntries(new URLSearchParams(useSearch()));
}

/** Changes some of the query's values; `undefined` removes one. Use `replace` for typing and arrow keys. */
export function setQuery(changes: Query, { replace = false } = {}): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  navigate(withQuery(location.pathname, { ...current, ...changes }), { replace });
}
