import { setImmediate } from "node:timers/promises";
import { API_LIMITS, type Page, type SessionSummary, type Timeline } from "#model/api.ts";
import type { PrincipalKind } from "#model/call.ts";
import type { Verdict } from "#model/decision.ts";
import type { Database } from "#server/index/database.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { recordOf } from "#server/index/stored.ts";
import type { ActionViews } from "./actions.ts";

/** The start of a prompt, as a timeline shows it. An action's page has it whole. */
const PROMPT_CHARACTERS = 2000;
/** Rows read between two turns of the event loop. */
const SLICE = 250;

interface SessionRow extends Record<Verdict, number> {
  key: string;
  agent: string;
  parent: string | null;
  principal: string;
  principal_kind: PrincipalKind;
  title: string;
  started_at: number;
  last_at: number;
  last_seq: number;
}

/** Sessions, the one that was active last first. */
export function pageOfSessions({ database, meta }: JournalIndex, limit: number, before?: number): Page<SessionSummary> {
  const rows = database.all<SessionRow>(
    "SELECT * FROM sessions WHERE last_seq < ? ORDER BY last_seq DESC LIMIT ?",
    before ?? meta.head + 1,
    limit + 1,
  );
  const next = rows.length > limit ? rows[limit - 1]?.last_seq : undefined;
  return { items: rows.slice(0, limit).map(summarise), next, seq: meta.head };
}

export async function timelineOf(index: JournalIndex, views: ActionViews, key: string): Promise<Timeline | undefined> {
  const { database } = index;
  // UNION, unlike UNION ALL, ends where parents form a ring.
  const root = database
    .all<SessionRow>(
      `WITH RECURSIVE above AS (SELECT * FROM sessions WHERE key = ?
         UNION SELECT sessions.* FROM sessions JOIN above ON sessions.key = above.parent) SELECT * FROM above`,
      key,
    )
    .at(-1);
  if (!root) return undefined;
  const latest = (table: "actions" | "runs", after: number): number[] =>
    database.column(
      `WITH RECURSIVE family AS (SELECT id, key FROM sessions WHERE key = ?
         UNION SELECT sessions.id, sessions.key FROM sessions JOIN family ON parent = family.key)
       SELECT seq FROM ${table} WHERE session IN (SELECT id FROM family) AND seq > ? ORDER BY seq DESC LIMIT ?`,
      ...[root.key, after, API_LIMITS.timeline + 1],
    );

  const found = latest("actions", 0);
  const [lastLeftOut = 0] = found.splice(API_LIMITS.timeline);
  const runs = await inSlices(database, latest("runs", lastLeftOut).reverse(), (seq) => recordOf<"run">(index, seq));
  return {
    session: summarise(root),
    runs: runs
      .filter((run) => run !== undefined)
      .map(({ at, body: { run_id, session, parent_session, principal, prompt } }) => ({
        ...{ run_id, session, parent_session, at },
        ...{ kind: principal.kind, prompt: prompt.slice(0, PROMPT_CHARACTERS) },
      })),
    actions: await inSlices(database, found.reverse(), (seq) => views.summary(seq)),
    cut: lastLeftOut > 0,
  };
}

async function inSlices<T>(database: Database, numbers: number[], read: (seq: number) => T): Promise<T[]> {
  const results: T[] = [];
  while (results.push(...database.readEach(numbers.splice(0, SLICE), read)) && numbers.length > 0) await setImmediate();
  return results;
}

function summarise(row: SessionRow): SessionSummary {
  const { key, agent, parent, principal, principal_kind, title, started_at, last_at, allow, ask, block } = row;
  return {
    session: key,
    agent,
    parent_session: parent ?? undefined,
    principal: { id: principal, kind: principal_kind },
    title,
    started_at,
    last_at,
    counts: { allow, ask, block },
  };
}
