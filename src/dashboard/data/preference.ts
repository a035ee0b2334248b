import { type Signal, signal } from "@preact/signals";

/** Absent where the browser refuses storage. Preferences then last as long as the page. */
const storage = ((): Storage | undefined => {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
})();

/** A value kept in this origin's storage and shared by its tabs. Null removes it. */
export function preference<T extends string | null>(name: string, fallback: T): Signal<T> {
  const key = `openclaw-guard:${name}`;
  const read = (): T => (storage?.getItem(key) as T | null) ?? fallback;
  const kept = signal(read());
  kept.subscribe((value) => {
    if (value === read()) return;
    if (value === null) storage?.removeItem(key);
    else storage?.setItem(key, value);
  });
  addEventListener("storage", () => {
    kept.value = read();
  });
  return kept;
}
