import type { Page, SessionSummary } from "#model/api.ts";
import type { PrincipalKind } from "#model/call.ts";
import type { Verdict } from "#model/decision.ts";
import type { Database } from "#server/index/database.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";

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

/** The session that spawned this one, through any number of subagents, or else this one. */
export function rootOf(database: Database, key: string): SessionSummary | undefined {
  // UNION, unlike UNION ALL, ends where parents form a ring.
  const root = database
    .all<SessionRow>(
      `WITH RECURSIVE above AS (SELECT * FROM sessions WHERE key = ?
         UNION SELECT sessions.* FROM sessions JOIN above ON sessions.key = above.parent) SELECT * FROM above`,
      key,
    )
    .at(-1);
  return root && summarise(root);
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
