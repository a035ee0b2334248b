import { type ReadonlySignal, signal } from "@preact/signals";
import { onEvent } from "./live.ts";

let skew = 0;

// Through a tunnel, the reader's clock is not the server's.
onEvent("ping", (ping) => {
  skew = ping.now - Date.now();
});

export function serverTime(): number {
  return Date.now() + skew;
}

/** The server's time. It ticks only while something on screen shows it. */
function clock(everyMs: number): ReadonlySignal<number> {
  let ticking: ReturnType<typeof setInterval> | undefined;
  const tick = (): void => {
    time.value = serverTime();
  };
  const time = signal(Date.now(), {
    watched(): void {
      queueMicrotask(tick);
      ticking = setInterval(tick, everyMs);
    },
    unwatched: (): void => clearInterval(ticking),
  });
  return time;
}

export const now = clock(1000);
/** For what is told in minutes. Each tick costs a paint, and an idle tab should cost next to nothing. */
export const roughlyNow = clock(30_000);
