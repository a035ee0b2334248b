import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import type { Line } from "#journal/reader.ts";
import { type Ending, statusOf } from "#model/action.ts";
import type { Entry } from "#model/record.ts";
import type { Database } from "./database.ts";
import { Rollups } from "./rollups.ts";
import { EVENT_TYPES, type EventType, type Kind, metaOf, NOTED_TYPES, UNREADABLE } from "./schema.ts";
import { textOf } from "./search.ts";
import { addTexts } from "./shelves.ts";
import { isUnderstood } from "./understood.ts";

interface ActionState extends Omit<Kind, "status"> {
  seq: number;
  at: number;
  session: number;
  /** The lines that ended its approval and its run. */
  resolved: number | null;
  finished: number | null;
  ran_ms: number | null;
  /** 1 where `resolved` is the server's conclusion. */
  concluded?: number;
  /** The kind under which the index counts it now; absent for a new one. */
  stored?: Kind;
}

/** What a resolution or a result says of its action. */
type Step = { resolution: Ending } | Pick<ActionState, "outcome" | "ran_ms">;
type Early = { seq: number; step: string };

/** What a line did to an action. */
type Change = { action: number; event: EventType } | undefined;

/** The writes of one transaction. An action is stored once at the end, however many of its records came. */
export class Batch {
  readonly #database: Database;
  readonly #rollups: Rollups;
  readonly #actions = new Map<string, ActionState>();
  readonly #segments = new Map<string, { id: number; position: number; first: number; last: number }>();
  readonly #texts = new Map<number, string>();
  #seq: number;
  #hasEarly: boolean;

  constructor(database: Database) {
    this.#database = database;
    this.#rollups = new Rollups(database);
    this.#seq = metaOf(database).head;
    this.#hasEarly = database.get("SELECT 1 FROM early") !== undefined;
  }

  add({ segment: path, offset, bytes, record }: Line): void {
    const seq = ++this.#seq;
    const segment = this.#segments.get(path) ?? this.#openSegment(path);
    segment.position = offset + bytes.length + 1;
    let change: Change;
    let at = 0;
    if (isUnderstood(record)) {
      at = record.at;
      segment.first = Math.min(segment.first, at);
      segment.last = Math.max(segment.last, at);
      change = this.#apply(record, seq, dirname(path));
    } else {
      this.#note(seq, at, UNREADABLE);
    }
    this.#addLine(at, [segment.id, offset, bytes.length, crc32(bytes)], change);
  }

  /** Ends an approval of which the journal tells no end. A record that comes later still has the last word. */
  conclude(id: string, ending: Ending, at: number): void {
    const action = this.#find(id);
    if (!action || kindOf(action).status !== "pending_approval") return;
    this.#addLine(at, [null, null, null, null], this.#advance(id, ++this.#seq, { resolution: ending }));
  }

  save(): void {
    for (const [id, action] of this.#actions) {
      const { seq, at, session, resolved, finished, ran_ms, stored } = action;
      const kind = this.#rollups.countKind(kindOf(action), 1);
      if (stored) this.#rollups.countKind(stored, -1);
      this.#database.run(
        `INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (seq) DO UPDATE
         SET kind = excluded.kind, resolved = excluded.resolved, finished = excluded.finished, ran_ms = excluded.ran_ms`,
        ...[seq, id, at, kind, session, resolved, finished, ran_ms],
      );
    }
    this.#rollups.save();
    for (const [path, { id, position, first, last }] of this.#segments) {
      this.#database.run("UPDATE segments SET position = ? WHERE id = ?", position, id);
      if (first > last) continue;
      this.#database.run(
        `INSERT INTO streams VALUES (?, NULL, NULL, ?, ?)
         ON CONFLICT DO UPDATE SET last_at = max(last_at, excluded.last_at)`,
        ...[dirname(path), first, last],
      );
    }
    addTexts(this.#database, this.#texts);
  }

  #apply(entry: Entry, seq: number, stream: string): Change {
    switch (entry.type) {
      case "decision":
        return this.#create(entry, seq);
      case "resolution":
        return this.#advance(entry.body.action_id, seq, { resolution: entry.body.resolution });
      case "result":
        return this.#advance(entry.body.action_id, seq, {
          outcome: entry.body.status,
          ran_ms: entry.body.duration_ms ?? null,
        });
      case "run":
        this.#database.run(
          "INSERT INTO runs VALUES (?, ?, ?)",
          seq,
          entry.body.run_id,
          this.#rollups.countRun(entry, seq),
        );
        return undefined;
      case "start":
        this.#database.run(
          "INSERT INTO streams VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET writer = excluded.writer, pid = excluded.pid",
          ...[stream, entry.body.writer, entry.body.pid, entry.at, entry.at],
        );
    }
    if (NOTED_TYPES.includes(entry.type)) this.#note(seq, entry.at, entry.type);
    return undefined;
  }

  #create(entry: Entry<"decision">, seq: number): Change {
    const { action_id: id, call, decision } = entry.body;
    if (this.#actions.has(id) || this.#database.get("SELECT 1 FROM actions WHERE id = ?", id)) return undefined;
    const { tool, agent, principal } = call;
    this.#actions.set(id, {
      seq,
      at: entry.at,
      session: this.#rollups.countAction(entry, seq),
      verdict: decision.action,
      would: decision.would ?? null,
      tool,
      agent,
      principal: principal.id,
      rules: JSON.stringify(decision.rule_ids),
      resolution: null,
      outcome: null,
      resolved: null,
      finished: null,
      ran_ms: null,
    });
    this.#texts.set(seq, textOf(entry.body));

    const early = this.#hasEarly ? this.#database.all<Early>("SELECT * FROM early WHERE id = ? ORDER BY seq", id) : [];
    for (const { seq, step } of early) this.#advance(id, seq, JSON.parse(step));
    return { action: seq, event: "action.created" };
  }

  #advance(id: string, seq: number, step: Step): Change {
    const action = this.#find(id);
    if (!action) {
      this.#database.run("INSERT INTO early VALUES (?, ?, ?)", id, seq, JSON.stringify(step));
      this.#hasEarly = true;
      return undefined;
    }
    if ("resolution" in step) {
      Object.assign(action, step, { resolved: seq, concluded: 0 });
      return { action: action.seq, event: step.resolution === "timeout" ? "action.timeout" : "action.resolved" };
    }
    Object.assign(action, step, { finished: seq });
    // A call that ran was approved after all, whatever the server had concluded.
    if (step.outcome === "executed" && action.concluded) action.resolution = action.resolved = null;
    return { action: action.seq, event: "action.updated" };
  }

  #find(id: string): ActionState | undefined {
    if (this.#actions.has(id)) return this.#actions.get(id);
    const row = this.#database.get<ActionState & Kind>(
      `SELECT *, (SELECT segment IS NULL FROM lines WHERE seq = resolved) AS concluded
       FROM actions JOIN kinds ON kinds.id = kind WHERE actions.id = ?`,
      id,
    );
    return row && this.#actions.getOrInsert(id, { ...row, stored: row });
  }

  #addLine(at: number, place: (number | null)[], change: Change): void {
    const event = change ? EVENT_TYPES.indexOf(change.event) : null;
    this.#database.run(
      "INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      this.#seq,
      at,
      ...place,
      change?.action ?? null,
      event,
    );
  }

  #note(seq: number, at: number, type: string): void {
    this.#database.run("INSERT INTO notes VALUES (?, ?, ?)", seq, at, type);
  }

  #openSegment(path: string): { id: number; position: number; first: number; last: number } {
    const [id = 0] = this.#database.column<number>(
      "INSERT INTO segments VALUES (NULL, ?, 0) ON CONFLICT DO UPDATE SET position = position RETURNING id",
      path,
    );
    return this.#segments.getOrInsert(path, { id, position: 0, first: Infinity, last: 0 });
  }
}

function kindOf({ verdict, would, resolution, outcome, tool, agent, principal, rules }: ActionState): Kind {
  const status = statusOf(verdict, resolution ?? undefined, outcome ?? undefined);
  return { verdict, would, status, resolution, outcome, tool, agent, principal, rules };
}
