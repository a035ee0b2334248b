import { type Signal, signal } from "@preact/signals";

/** A value kept in this origin's storage and shared by its tabs. Null removes it. */
export function preference<T extends string | null>(name: string, fallback: T): Signal<T> {
  const key = `openclaw-guard:${name}`;
  const read = (): T => (localStorage.getItem(key) as T | null) ?? fallback;
  const kept = signal(read());
  kept.subscribe((value) => {
    if (value === read()) return;
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  });
  addEventListener("storage", () => {
    kept.value = read();
  });
  return kept;
}
