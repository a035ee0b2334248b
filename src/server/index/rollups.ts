import type { Verdict } from "#model/decision.ts";
import type { Database } from "./database.ts";
import type { Decided, Speaker } from "./digest.ts";
import { BUCKET_WIDTHS, type Kind } from "./schema.ts";

type Counts = Record<Verdict, number>;
type Session = Counts & { id: number; title: string; at: number; seq: number };
type Bucket = Counts & { micros: number; max: number; first: number; last: number };

/** The totals that one transaction adds to: by kind, session, operation and time. No read ever counts actions. */
export class Rollups {
  readonly #database: Database;
  readonly #kinds = new Map<string, { id: number; change: number }>();
  readonly #sessions = new Map<string, Session>();
  readonly #operations = new Map<string, number>();
  /** For each width, by start. */
  readonly #buckets = BUCKET_WIDTHS.map((width) => [width, new Map<number, Bucket>()] as const);

  constructor(database: Database) {
    this.#database = database;
  }

  /** Moves a kind's count, and gives its id. */
  countKind(kind: Kind, change: 1 | -1): number {
    const values = [
      kind.verdict,
      kind.would,
      kind.status,
      kind.resolution,
      kind.outcome,
      kind.tool,
      kind.agent,
      kind.principal,
      kind.rules,
    ];
    const tally = this.#kinds.getOrInsertComputed(JSON.stringify(values), (key) => {
      const { id } =
        this.#database.get<{ id: number }>("SELECT id FROM kinds WHERE key = ?", key) ??
        this.#insert("INSERT INTO kinds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id", key, ...values);
      return { id, change: 0 };
    });
    tally.change += change;
    return tally.id;
  }

  /** Gives the session's id. */
  countRun(by: Speaker, title: string, at: number, seq: number): number {
    const session = this.#session(by, at, seq);
    session.title ||= title;
    return session.id;
  }

  /** Gives the session's id. */
  countAction({ by, verdict, micros, operations }: Decided, at: number, seq: number): number {
    const session = this.#session(by, at, seq);
    session[verdict]++;
    for (const [width, buckets] of this.#buckets) {
      const bucket = buckets.getOrInsertComputed(at - (at % width), () => emptyBucket(seq));
      bucket[verdict]++;
      bucket.micros += micros;
      bucket.max = Math.max(bucket.max, micros);
      bucket.last = seq;
    }
    for (const op of operations) this.#operations.set(op, (this.#operations.get(op) ?? 0) + 1);
    return session.id;
  }

  save(): void {
    for (const { id, change } of this.#kinds.values()) {
      this.#database.run("UPDATE kinds SET count = count + ? WHERE id = ?", change, id);
    }
    for (const [op, count] of this.#operations) {
      this.#database.run(
        "INSERT INTO operations VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
        op,
        count,
      );
    }
    for (const { id, title, at, seq, allow, ask, block } of this.#sessions.values()) {
      this.#database.run(
        `UPDATE sessions SET title = iif(title = '', ?, title), last_at = max(last_at, ?), last_seq = ?,
           allow = allow + ?, ask = ask + ?, block = block + ? WHERE id = ?`,
        ...[title, at, seq, allow, ask, block, id],
      );
    }
    for (const [width, buckets] of this.#buckets) {
      for (const [start, { allow, ask, block, micros, max, first, last }] of buckets) {
        this.#database.run(
          `INSERT INTO buckets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
             allow = allow + excluded.allow, ask = ask + excluded.ask, block = block + excluded.block,
             micros = micros + excluded.micros, max_micros = max(max_micros, excluded.max_micros),
             first_seq = min(first_seq, excluded.first_seq), last_seq = max(last_seq, excluded.last_seq)`,
          ...[width, start, allow, ask, block, micros, max, first, last],
        );
      }
    }
  }

  #session({ session: key, agent, parent, principal, principal_kind }: Speaker, at: number, seq: number): Session {
    const session = this.#sessions.getOrInsertComputed(key, () => {
      const { id } = this.#insert(
        `INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?, '', ?, 0, 0, 0, 0, 0)
         ON CONFLICT DO UPDATE SET parent = coalesce(parent, excluded.parent) RETURNING id`,
        ...[key, agent, parent, principal, principal_kind, at],
      );
      return { id, title: "", at, seq, allow: 0, ask: 0, block: 0 };
    });
    session.at = Math.max(session.at, at);
    session.seq = seq;
    return session;
  }

  #insert(sql: string, ...values: (string | number | null)[]): { id: number } {
    return this.#database.get(sql, ...values) as { id: number };
  }
}

function emptyBucket(seq: number): Bucket {
  return { allow: 0, ask: 0, block: 0, micros: 0, max: 0, first: seq, last: seq };
}
