import { useEffect, useRef } from "preact/hooks";

/** What each key does, by `KeyboardEvent.key`. */
export type Keys = Record<string, () => void>;

const FIELDS = "input, select, textarea, dialog";
/** What Enter presses. A row's own button only selects it, which leaves Enter free to open it. */
const CONTROLS = "a, summary, button:not(tr button[aria-current])";

/** Binds keys for the whole page while the component is shown. Typing in a field and the browser's own keys win. */
export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isTaken = (event.target as Element).closest(event.key === "Enter" ? `${FIELDS}, ${CONTROLS}` : FIELDS);
      const act = latest.current[event.key];
      if (!act || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** The keys that move through a list. */
export function movingKeys(move: (step: number) => void): Keys {
  const [down, up] = [(): void => move(1), (): void => move(-1)];
  return { ArrowDown: down, j: down, ArrowUp: up, k: up };
}
