import { signal } from "@preact/signals";
import { preference } from "./preference.ts";

/** Kept in storage bound to the origin, since a cookie would reach every port of localhost. */
export const token = preference<string | null>("token", null);

/** True once the server has refused this browser. A server that is down refuses nobody. */
export const refused = signal(false);

const signOutTasks: (() => unknown)[] = [];

/** Runs `task` whenever this browser loses its sign-in, so that private data can be dropped. Call it from `page.ts`. */
export function onSignOut(task: () => unknown): void {
  signOutTasks.push(task);
}

/** Gives up a token that the server no longer takes, unless a newer one has replaced it meanwhile. */
export function dropToken(stale: string | null): void {
  if (stale !== token.peek()) return;
  refused.value = true;
  token.value = null;
}

let previous = token.peek();
token.subscribe((current) => {
  if (current) refused.value = false;
  else if (previous) {
    refused.value = true;
    for (const task of signOutTasks) task();
  }
  previous = current;
});
