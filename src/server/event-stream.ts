import type { Events } from "#model/api.ts";
import { IndexGone } from "./index/database.ts";
import { EVENT_TYPES } from "./index/schema.ts";
import type { Services } from "./services.ts";

const PING_MS = 3000;
/** Action events in one write. */
const BATCH = 100;
const NO_POSITION = -1;

export interface Subscription {
  /** The last event that the reader has; 0 for none. Without it the stream starts now. */
  after?: number;
  /** A reader who is further behind than this many journal lines gets a `reset`. */
  maxReplay?: number;
  /** Asked before each write, so that signing out ends the stream. */
  isAllowed(): boolean;
  signal: AbortSignal;
}

/**
 * The text of one reader's events. It is pulled, never pushed: a reader holds a position in the index and the latest
 * notice of each name, so one that never reads costs nothing more than its socket.
 */
export async function* eventStream(services: Services, subscription: Subscription): AsyncGenerator<string> {
  const { follower, notices, monitor, index } = services;
  const { signal } = subscription;
  const { base, built, head } = index.meta;
  const { after = head } = subscription;
  // Loading its lists anew is quicker for a reader than hearing of every action that the first pass still has to read.
  const isHalfway = !built && after !== 0;
  const cursor = { position: isHalfway ? NO_POSITION : after === 0 ? base : after };
  const waiting = new Map<string, unknown>([["status", monitor.status()]]);
  let wake = Promise.withResolvers<void>();
  const rouse = (): void => wake.resolve();
  const notify = (event: string, data: unknown): void => {
    waiting.set(event, data);
    rouse();
  };
  const ping = (): void => notify("ping", { now: Date.now() } satisfies Events["ping"]);
  const timer = setInterval(ping, PING_MS);
  const leave = (): void => {
    clearInterval(timer);
    follower.off("advanced", rouse);
    notices.off("notice", notify);
    rouse();
  };
  follower.on("advanced", rouse);
  notices.on("notice", notify);
  signal.addEventListener("abort", leave);
  ping();

  try {
    while (!signal.aborted && subscription.isAllowed()) {
      wake = Promise.withResolvers();
      let text = [...waiting].map(([event, data]) => format(event, data)).join("");
      waiting.clear();
      text += actionEvents(services, cursor, subscription.maxReplay);
      if (text) yield text;
      else await wake.promise;
    }
  } finally {
    leave();
  }
}

/** The next events past the cursor, which it moves. While the index is first built there are none: a `reset` follows. */
function actionEvents({ index, actions }: Services, cursor: { position: number }, maxReplay = Infinity): string {
  try {
    const { base, built, head } = index.meta;
    if (!built) return "";
    const isOurs = cursor.position >= base && cursor.position <= head;
    if (!isOurs || head - cursor.position > maxReplay) {
      cursor.position = head;
      return format("reset", { seq: head }, head);
    }
    const lines = index.database.all<{ seq: number; action: number; event: number }>(
      "SELECT seq, action, event FROM lines WHERE seq > ? AND seq <= ? AND action IS NOT NULL ORDER BY seq LIMIT ?",
      ...[cursor.position, head, BATCH],
    );
    const text = lines.map(({ seq, action, event }) =>
      format(EVENT_TYPES[event] as string, actions.summary(action), seq),
    );
    cursor.position = lines.length < BATCH ? head : (lines.at(-1)?.seq as number);
    return text.join("");
  } catch (error) {
    if (error instanceof IndexGone) return "";
    throw error;
  }
}

/** JSON holds no line break, so the data is always one line. */
function format(event: string, data: unknown, id?: number): string {
  return `${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}
