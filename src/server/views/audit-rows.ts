import type { AuditReads, AuditRow } from "#model/audit.ts";
import type { JournalRecord } from "#model/record.ts";
import { pageOfActions, type Wanted } from "#server/index/find.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { UNREADABLE } from "#server/index/schema.ts";
import { lineOf, pointerOf } from "#server/index/stored.ts";
import type { ActionViews } from "./actions.ts";

/** The next line holds this one's hash near its start, so the rest of it need not be read. */
const ENVELOPE_BYTES = 256;
const HASH = /^\n[^\n]*?"prev":"([\da-f]*)"/;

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
        `SELECT seq FROM notes WHERE type != ? AND at BETWEEN ? AND ? AND seq < ?
         ORDER BY seq DESC LIMIT ?`,
        ...[UNREADABLE, from, to, before, limit + 1],
      )
    : [];
  const actions = await pageOfActions(index, wanted, limit, signal);
  // Notes older than where the search stopped belong to a later page.
  const found = [...actions.found, ...notes.filter((seq) => seq >= (actions.next ?? 0))].sort((a, b) => b - a);
  const next = found.length > limit ? found[limit - 1] : actions.next;
  const rows = index.database.read(() => found.slice(0, limit).map((id) => rowOf(index, views, id)));
  return { items: rows.filter((row) => row !== undefined), next, seq: head, journal };
}

/** Nothing for a line that has left the journal; the index is then about to be rebuilt. */
function rowOf(index: JournalIndex, views: ActionViews, id: number): AuditRow | undefined {
  const pointer = pointerOf(index, id);
  const line = lineOf(index, id);
  if (!pointer || line === undefined) return undefined;
  const { at, type, stream, seq }: JournalRecord = JSON.parse(line);
  const action = type === "decision" ? views.summary(id) : undefined;
  return { id, at, type, stream, seq, line, hash: HASH.exec(index.lines.after(pointer, ENVELOPE_BYTES))?.[1], action };
}
