import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { API_LIMITS } from "#model/api.ts";

const PAUSE_MS = 150;

/** Keeps `q` in the address, once typing pauses. */
export function SearchBox({ label }: { label: string }): VNode {
  const { q = "" } = useQuery();
  const input = useRef<HTMLInputElement>(null);
  const typing = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);

  useEffect(() => {
    if (input.current && !typing.current) input.current.value = q;
  }, [q]);
  useEffect(() => () => clearTimeout(typing.current), []);

  const onInput = (): void => {
    clearTimeout(typing.current);
    typing.current = setTimeout(() => {
      typing.current = undefined;
      // Starting a search is one step of the history, and refining it is none.
      setQuery({ q: input.current?.value }, { replace: q !== "" });
    }, PAUSE_MS);
  };
  return (
    <input
      ref={input}
      type="search"
      class="search-box"
      aria-label={label}
      placeholder={label}
      maxLength={API_LIMITS.search}
      onInput={onInput}
    />
  );
}
