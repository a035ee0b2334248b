import { useEffect, useMemo, useRef } from "preact/hooks";
import type { TimelineView } from "./live-timeline.ts";
import { openingOf } from "./story.ts";

/** The id of the call to open on. Earlier pages may better it, until a block is found or the reader does anything. */
export function useOpening({ actions, earlier }: TimelineView): string | undefined {
  const opening = useRef<string | undefined>(undefined);
  const isSettled = useRef(false);

  useEffect(() => {
    const left = new AbortController();
    for (const name of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(name, () => (isSettled.current = true), { passive: true, signal: left.signal });
    }
    return () => left.abort();
  }, []);

  return useMemo(() => {
    if (isSettled.current) return opening.current;
    const best = openingOf(actions);
    const verdict = best && (best.decision.would ?? best.decision.action);
    isSettled.current = earlier !== "loading" || verdict === "block";
    if (verdict !== "allow" || !opening.current) opening.current = best?.action_id;
    return opening.current;
  }, [actions]);
}
