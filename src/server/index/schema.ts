import type { Ending, Status } from "#model/action.ts";
import type { Verdict } from "#model/decision.ts";
import type { Outcome, Writer } from "#model/record.ts";
import { Database, IndexGone, removeDatabase } from "./database.ts";

/** An index of another version is rebuilt, never migrated. */
export const INDEX_VERSION = 3;

/** The sizes of time bucket that are kept, in milliseconds, finest first. */
export const BUCKET_WIDTHS = [10_000, 600_000, 21_600_000] as const;

const TABLES = `
  -- One row. Numbers start after base; built is 1 once the first pass over the journal has ended;
  -- loose counts the pieces of text that wait for a shelf.
  CREATE TABLE meta (journal TEXT, base INT, built INT, loose INT);
  CREATE TABLE segments (id INTEGER PRIMARY KEY, path TEXT UNIQUE, position INT);
  CREATE TABLE streams (stream TEXT PRIMARY KEY, writer TEXT, pid INT, first_at INT, last_at INT) WITHOUT ROWID;

  -- Where each line of the journal lies, and the action that it changed. The server's conclusions have no segment.
  CREATE TABLE lines (seq INTEGER PRIMARY KEY, at INT, segment INT, offset INT, length INT, crc INT, action INT, event INT);

  -- Each mix of filter values that occurs. Filters and totals are worked out on this small table.
  CREATE TABLE kinds (
    id INTEGER PRIMARY KEY, key TEXT UNIQUE, verdict TEXT, would TEXT, status TEXT, resolution TEXT, outcome TEXT,
    tool TEXT, agent TEXT, principal TEXT, rules TEXT, count INT DEFAULT 0
  );
  CREATE TABLE actions (seq INTEGER PRIMARY KEY, id TEXT UNIQUE, at INT, kind INT, session INT, resolved INT, finished INT, ran_ms INT);
  CREATE INDEX actions_by_kind ON actions (kind);
  CREATE INDEX actions_by_session ON actions (session);
  CREATE INDEX actions_by_session_and_kind ON actions (session, kind);

  -- For search: each action's words, and their signatures. Owners gives each piece's action, counted from first.
  CREATE TABLE texts (seq INTEGER PRIMARY KEY, text TEXT);
  CREATE TABLE shelves (id INTEGER PRIMARY KEY, first INT, last INT UNIQUE, owners BLOB);
  CREATE TABLE slices (id INTEGER PRIMARY KEY, pieces BLOB);

  -- Resolutions and results whose decision has not been read.
  CREATE TABLE early (id TEXT, seq INT, step TEXT, PRIMARY KEY (id, seq)) WITHOUT ROWID;

  -- Records that belong to no action, and lines that are no record.
  CREATE TABLE notes (seq INTEGER PRIMARY KEY, at INT, type TEXT);
  CREATE INDEX notes_by_type ON notes (type);

  CREATE TABLE runs (seq INTEGER PRIMARY KEY, id TEXT, session INT);
  CREATE INDEX runs_by_id ON runs (id);
  CREATE INDEX runs_by_session ON runs (session);
  CREATE TABLE sessions (
    id INTEGER PRIMARY KEY, key TEXT UNIQUE, agent TEXT, parent TEXT, principal TEXT, principal_kind TEXT, title TEXT,
    started_at INT, last_at INT, last_seq INT, allow INT DEFAULT 0, ask INT DEFAULT 0, block INT DEFAULT 0
  );
  CREATE INDEX sessions_by_parent ON sessions (parent);
  CREATE INDEX sessions_by_last ON sessions (last_seq);
  CREATE TABLE operations (op TEXT PRIMARY KEY, count INT) WITHOUT ROWID;
  CREATE TABLE buckets (
    width INT, start INT, allow INT, ask INT, block INT, micros INT, max_micros INT, first_seq INT, last_seq INT,
    PRIMARY KEY (width, start)
  ) WITHOUT ROWID;`;

/** `lines.event` is a position in here. */
export const EVENT_TYPES = ["action.created", "action.resolved", "action.updated", "action.timeout"] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** The records of no action that a person would look for. The rest are the guard's bookkeeping. */
export const NOTED_TYPES = ["start", "stop", "policy", "grant", "revoke", "scan", "gap", "prune", "clock", "recovery"];
/** The type of note for a line that is no record. */
export const UNREADABLE = "unreadable";

export interface Meta {
  journal: string;
  base: number;
  built: 0 | 1;
  /** The last number given out. */
  head: number;
}

/** What the filters can tell apart about an action. `rules` is a JSON list. */
export interface Kind {
  verdict: Verdict;
  /** The verdict that the `observe` profile did not enforce. */
  would: Verdict | null;
  status: Status;
  resolution: Ending | null;
  outcome: Outcome["status"] | null;
  tool: string;
  agent: string;
  principal: string;
  rules: string;
}

export interface StreamRow {
  stream: string;
  writer: Writer | null;
  pid: number | null;
  first_at: number;
  last_at: number;
}

export function metaOf(database: Database): Meta {
  return database.get<Meta>("SELECT *, coalesce((SELECT max(seq) FROM lines), base) AS head FROM meta") as Meta;
}

export function versionOf(database: Database): number | undefined {
  return database.column<number>("PRAGMA user_version")[0];
}

/** Opens the index, or starts an empty one where it is missing, damaged or of another version. */
export function openIndex(file: string, journal: string): Database {
  const database = new Database(file);
  try {
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000");
    // A rebuild writes the same pages again and again; rarer checkpoints copy each of them less often.
    database.exec("PRAGMA wal_autocheckpoint = 4000");
    if (versionOf(database) === 0) database.write(() => create(database, journal));
    // From here on a writer that finds the file busy comes back later, and never holds up the event loop.
    database.exec("PRAGMA busy_timeout = 50");
    if (versionOf(database) === INDEX_VERSION) return database;
  } catch (error) {
    if (!(error instanceof IndexGone)) throw error;
  }
  database[Symbol.dispose]();
  removeDatabase(file);
  return openIndex(file, journal);
}

/** Numbers start at the time of creation in microseconds, so a number from another index is never one of ours. */
function create(database: Database, journal: string): void {
  if (versionOf(database) !== 0) return;
  database.exec(`${TABLES} PRAGMA user_version = ${INDEX_VERSION}`);
  database.run("INSERT INTO meta VALUES (?, ?, 0, 0)", journal, Date.now() * 1000);
}
