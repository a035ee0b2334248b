import { lineAt } from "#journal/lookup.ts";
import type { AuditReads, AuditRow } from "#model/audit.ts";
import type { JournalRecord } from "#model/record.ts";
import { pageOfActions, type Wanted } from "#server/index/find.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { pointerOf, recordOf } from "#server/index/stored.ts";
import type { ActionViews } from "./actions.ts";

/** The notes that the list shows. The rest are the guard's bookkeeping. */
const LISTED = ["start", "stop", "policy", "grant", "revoke", "scan", "gap", "prune", "clock", "recovery"];

/** Decisions and the records that belong to no action, newest first. */
export async function pageOfAudit(
  index: JournalIndex,
  views: ActionViews,
  wanted: Wanted,
  limit: number,
  signal: AbortSignal,
): Promise<AuditReads["/api/audit/records"]> {
  const { journal, head } = index.meta;
  const { from = 0, to = Number.MAX_SAFE_INTEGER, before = head + 1, ...filters } = wanted;
  const notes = Object.values(filters).every((value) => value === undefined)
    ? index.database.column<number>(
        `SELECT seq FROM notes WHERE type IN (SELECT value FROM json_each(?)) AND at BETWEEN ? AND ? AND seq < ?
         ORDER BY seq DESC LIMIT ?`,
        ...[JSON.stringify(LISTED), from, to, before, limit + 1],
      )
    : [];
  const actions = await pageOfActions(index, wanted, limit, signal);
  const found = [...actions.found, ...notes].sort((a, b) => b - a);
  const next = actions.next !== undefined || found.length > limit ? found[limit - 1] : undefined;
  return { items: found.slice(0, limit).flatMap((id) => rowOf(index, views, id) ?? []), next, seq: head, journal };
}

/** Nothing for a line that has left the journal; the index is then about to be rebuilt. */
function rowOf(index: JournalIndex, views: ActionViews, id: number): AuditRow | undefined {
  const record: JournalRecord | undefined = recordOf(index, id);
  const pointer = pointerOf(index, id);
  if (!record || !pointer) return undefined;
  const { at, type, stream, seq } = record;
  const action = type === "decision" ? views.summary(id) : undefined;
  return { id, at, type, stream, seq, ...lineAt(index.folder.journal, pointer.path, pointer.offset), action };
}
