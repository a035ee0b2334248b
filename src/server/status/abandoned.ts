import { dirname } from "node:path";
import type { Heartbeat } from "#model/record.ts";
import type { Conclusion, JournalIndex } from "#server/index/journal-index.ts";
import type { StreamRow } from "#server/index/schema.ts";
import { pointerOf, recordOf } from "#server/index/stored.ts";
import { Pulse } from "./pulse.ts";

/** The gateway's own report of a timeout gets this long to arrive. */
const GRACE_MS = 2000;
/** The oldest asks come first, so that a record full of unanswered ones holds nothing up. */
const AT_A_TIME = 1000;

interface Waiting {
  id: string;
  stream: string;
  expires_at: number;
  /** On the clock that never jumps. */
  deadline: number;
}

/** Finds the asks of which the journal will never tell the end, since whoever asked is gone or says nothing. */
export class AbandonedAsks {
  readonly #index: JournalIndex;
  readonly #pulse = new Pulse();
  #waiting = new Map<number, Waiting>();

  constructor(index: JournalIndex) {
    this.#index = index;
  }

  /** Call it only when the index is current: an answer may lie in what is still unread. */
  find(heartbeats: Heartbeat[], fresh: Heartbeat[]): Conclusion[] {
    const pending = this.#index.database.column<number>(
      "SELECT seq FROM actions WHERE kind IN (SELECT id FROM kinds WHERE status = 'pending_approval') ORDER BY seq LIMIT ?",
      AT_A_TIME,
    );
    const known = this.#waiting;
    this.#waiting = new Map();
    for (const seq of pending) {
      const ask = known.get(seq) ?? this.#read(seq);
      if (ask) this.#waiting.set(seq, ask);
    }

    return [...Map.groupBy(this.#waiting.values(), (ask) => ask.stream)].flatMap(([name, asks]) => {
      const stream = this.#index.database.get<StreamRow>("SELECT * FROM streams WHERE stream = ?", name) as StreamRow;
      const isAlive = this.#isAlive(stream, fresh);
      const lastSign = Math.max(stream.last_at, heartbeats.find((beat) => beat.stream === name)?.at ?? 0);
      return asks.flatMap(({ id, expires_at, deadline }): Conclusion[] => {
        if (!isAlive && lastSign < expires_at) return [{ id, ending: "gateway_lost", at: lastSign }];
        return performance.now() > deadline ? [{ id, ending: "timeout", at: expires_at }] : [];
      });
    });
  }

  #read(seq: number): Waiting | undefined {
    const record = recordOf<"decision">(this.#index, seq);
    if (!record) return undefined;
    const { action_id: id, expires_at = record.at } = record.body;
    const left = Math.min(expires_at - Date.now(), expires_at - record.at);
    const stream = dirname(pointerOf(this.#index, seq)?.path ?? "");
    return { id, stream, expires_at, deadline: performance.now() + left + GRACE_MS };
  }

  /** A plugin that was reloaded beats under another stream, while the old copy still waits for its answer. */
  #isAlive({ stream, writer, pid, last_at }: StreamRow, fresh: Heartbeat[]): boolean {
    if (writer === "server") return pid !== null && isRunning(pid);
    return this.#pulse.isAlive(stream, last_at) || fresh.some((beat) => beat.stream === stream || beat.pid === pid);
  }
}

/** A server writes no heartbeat, but it ran on this machine. Signal 0 only asks whether a process exists. */
function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
