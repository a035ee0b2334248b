import { computed } from "@preact/signals";
import { getPage, withQuery } from "#dashboard/data/http.ts";
import { onAction, onEvent } from "#dashboard/data/live.ts";
import { refused } from "#dashboard/data/session.ts";
import type { ActionFilter } from "#model/api.ts";
import { Feed } from "./feed.ts";

export function feedOf(filter: ActionFilter, limit = 100): Feed {
  return new Feed(filter, (given, before, signal) =>
    getPage(withQuery("/api/actions", { ...given, before, limit }), signal),
  );
}

/** Loads a feed and keeps it live, until the returned function is called. */
export function follow(feed: Feed): () => void {
  void feed.load();
  const stops = [
    onAction((action, id) => feed.receive(action, id)),
    onEvent("reset", () => feed.load()),
    onEvent("reconnected", () => feed.view.peek().error && feed.load()),
  ];
  return () => {
    for (const stop of stops) stop();
    feed.cancel();
  };
}

/** The approvals that wait, which every page shows in some way. The shell keeps it live. */
export const pendingFeed = feedOf({ status: "pending_approval" });
export const pending = computed(() => (refused.value ? [] : (pendingFeed.view.value.items ?? [])));
