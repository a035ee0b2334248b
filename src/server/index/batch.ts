import { dirname } from "node:path";
import { type Ending, statusOf } from "#model/action.ts";
import type { Database } from "./database.ts";
import type { Decided, Digest, Fact, Step } from "./digest.ts";
import { Rollups } from "./rollups.ts";
import { EVENT_TYPES, type EventType, type Kind, metaOf, NOTED_TYPES, UNREADABLE } from "./schema.ts";
import { addTexts } from "./shelves.ts";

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

  add({ segment: path, offset, length, crc, at, fact }: Digest): void {
    const seq = ++this.#seq;
    const segment = this.#segments.get(path) ?? this.#openSegment(path);
    segment.position = offset + length + 1;
    let change: Change;
    if (fact) {
      segment.first = Math.min(segment.first, at);
      segment.last = Math.max(segment.last, at);
      change = this.#apply(fact, at, seq, path);
    } else {
      this.#note(seq, at, UNREADABLE);
    }
    this.#addLine(at, [segment.id, offset, length, crc], change);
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

  #apply(fact: Fact, at: number, seq: number, segment: string): Change {
    switch (fact.type) {
      case "decision":
        return this.#create(fact, at, seq);
      case "resolution":
      case "result":
        return this.#advance(fact.id, seq, fact.step);
      case "run": {
        const session = this.#rollups.countRun(fact.by, fact.title, at, seq);
        this.#database.run("INSERT INTO runs VALUES (?, ?, ?)", seq, fact.id, session);
        return undefined;
      }
      case "start":
        this.#database.run(
          "INSERT INTO streams VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET writer = excluded.writer, pid = excluded.pid",
          ...[dirname(segment), fact.writer, fact.pid, at, at],
        );
    }
    if (NOTED_TYPES.includes(fact.type)) this.#note(seq, at, fact.type);
    return undefined;
  }

  #create(decided: Decided, at: number, seq: number): Change {
    const { id, by, verdict, would, tool, rules, text } = decided;
    if (this.#actions.has(id) || this.#database.get("SELECT 1 FROM actions WHERE id = ?", id)) return undefined;
    this.#actions.set(id, {
      seq,
      at,
      session: this.#rollups.countAction(decided, at, seq),
      verdict,
      would,
      tool,
      agent: by.agent,
      principal: by.principal,
      rules,
      resolution: null,
      outcome: null,
      resolved: null,
      finished: null,
      ran_ms: null,
    });
    this.#texts.set(seq, text);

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
