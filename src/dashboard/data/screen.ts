import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { preference } from "./preference.ts";

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const isPhone = media("(width < 720px)");
export const prefersDark = media("(prefers-color-scheme: dark)");
export const theme = preference<"system" | "light" | "dark">("theme", "system");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
