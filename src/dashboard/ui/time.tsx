import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { now, roughlyNow } from "#dashboard/data/clock.ts";
import { formatAgo, formatDateTime, formatTime, type Instant, isToday } from "#dashboard/text/format.ts";

export function Time({ at }: { at: Instant }): VNode {
  return (
    <time class={isToday(at) ? undefined : "dated"} title={formatDateTime(at)}>
      {formatTime(at)}
    </time>
  );
}

/** "3 min. ago", kept up to date. */
export function Ago({ at }: { at: Instant }): VNode {
  return <time title={formatDateTime(at)}>{formatAgo(at, roughlyNow.value)}</time>;
}

/** Minutes and seconds left. Give it a key if `until` can change. */
export function Countdown({ until }: { until: Instant }): VNode {
  const left = useComputed(() => {
    const seconds = Math.max(0, Math.round((new Date(until).getTime() - now.value) / 1000));
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });
  return <span role="timer">{left}</span>;
}
