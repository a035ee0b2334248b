import type { ActionSummary } from "#model/action.ts";
import type { RunHead, Timeline } from "#model/api.ts";
import type { Database } from "#server/index/database.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { recordOf } from "#server/index/stored.ts";
import { type ActionViews, seqOfRun } from "./actions.ts";
import { rootOf } from "./sessions.ts";

/** The start of a prompt, as a timeline shows it. An action's page has it whole. */
const PROMPT_CHARACTERS = 2000;

interface Wanted {
  session: string;
  /** Counts prompts as well as calls, since a long chat may hold no call at all. */
  limit: number;
  before?: number;
}

export function pageOfTimeline(index: JournalIndex, views: ActionViews, wanted: Wanted): Timeline | undefined {
  const { database, meta } = index;
  const { limit, before = meta.head + 1 } = wanted;
  const session = rootOf(database, wanted.session);
  if (!session) return undefined;

  const family = familyOf(database, session.session);
  const calls = latest(database, "actions", family, before, limit + 1);
  const prompts = latest(database, "runs", family, before, limit + 1);
  const lines = [...calls, ...prompts].sort((a, b) => b - a);
  const next = lines.length > limit ? lines[limit - 1] : undefined;
  const isOnPage = (seq: number): boolean => seq >= (next ?? 0);

  const items = views.summaries(calls.filter(isOnPage));
  const runs = [...new Set([...prompts.filter(isOnPage), ...runsOf(index, items)])].sort((a, b) => b - a);
  return {
    session,
    items,
    runs: database.read(() => runs.flatMap((seq) => headOf(index, seq) ?? [])),
    next,
    seq: meta.head,
  };
}

/** The ids of a session and of all below it, as a JSON list. */
function familyOf(database: Database, key: string): string {
  // UNION, unlike UNION ALL, ends where parents form a ring.
  const [ids = "[]"] = database.column<string>(
    `WITH RECURSIVE family AS (SELECT id, key FROM sessions WHERE key = ?
       UNION SELECT sessions.id, sessions.key FROM sessions JOIN family ON parent = family.key)
     SELECT json_group_array(id) FROM family`,
    key,
  );
  return ids;
}

/**
 * The family's last numbers below `before`, newest first. An ordered recursion is a priority queue, so this merges the
 * sessions with one seek for each of them and one for each row, however long they are.
 */
function latest(database: Database, table: "actions" | "runs", family: string, before: number, most: number): number[] {
  const last = `SELECT max(seq) FROM ${table} WHERE session = member AND seq <`;
  return database.column(
    `WITH RECURSIVE merged (member, line) AS (
       SELECT member, (${last} ?) FROM (SELECT value AS member FROM json_each(?))
       UNION ALL SELECT member, (${last} line) FROM merged WHERE line IS NOT NULL
       ORDER BY 2 DESC LIMIT ?)
     SELECT line FROM merged WHERE line IS NOT NULL`,
    ...[before, family, most],
  );
}

/** The runs that these calls belong to, which may have begun pages earlier. */
function runsOf(index: JournalIndex, calls: ActionSummary[]): number[] {
  const oneOfEach = new Map(calls.map((call) => [`${call.session} ${call.run_id}`, call]));
  return [...oneOfEach.values()].flatMap((call) => seqOfRun(index, call) ?? []);
}

function headOf(index: JournalIndex, seq: number): RunHead | undefined {
  const run = recordOf<"run">(index, seq);
  if (!run) return undefined;
  const { run_id, session, parent_session, principal, prompt } = run.body;
  return {
    seq,
    run_id,
    session,
    parent_session,
    at: run.at,
    kind: principal.kind,
    prompt: prompt.slice(0, PROMPT_CHARACTERS),
  };
}
