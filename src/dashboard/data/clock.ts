import { signal } from "@preact/signals";
import { onEvent } from "./live.ts";

let skew = 0;
let ticking: ReturnType<typeof setInterval> | undefined;

// Through a tunnel, the reader's clock is not the server's.
onEvent("ping", (ping) => {
  skew = ping.now - Date.now();
});

export function serverTime(): number {
  return Date.now() + skew;
}

function tick(): void {
  now.value = serverTime();
}

/** The server's time, to the second. It ticks only while something on screen shows it. */
export const now = signal(Date.now(), {
  watched(): void {
    queueMicrotask(tick);
    ticking = setInterval(tick, 1000);
  },
  unwatched: (): void => clearInterval(ticking),
});
