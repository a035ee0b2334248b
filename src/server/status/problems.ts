import type { Problem } from "#model/api.ts";
import { UNREADABLE } from "#server/index/batch.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { recordOf } from "#server/index/stored.ts";

/** A gap cannot be mended. After this long only the Audit page lists it. */
const GAP_DAYS = 7;
const MOST_GAPS = 3;

/** What the record itself shows to be wrong: records that were lost, and lines that are none. */
export function recordedProblems(index: JournalIndex, command: string): Problem[] {
  const { database } = index;
  const gaps = database.column<number>(
    "SELECT seq FROM notes WHERE type = 'gap' AND at > ? ORDER BY seq DESC LIMIT ?",
    Date.now() - GAP_DAYS * 86_400_000,
    MOST_GAPS,
  );
  const problems = gaps
    .flatMap((seq) => recordOf<"gap">(index, seq) ?? [])
    .map(({ at, body: { lost, since, cause } }) => ({
      message: `The record has a gap: ${lost} lost between ${iso(since)} and ${iso(at)} (${cause}).`,
    }));
  if (database.get("SELECT 1 FROM notes WHERE type = ?", UNREADABLE)) {
    problems.push({ message: `Some lines of the record cannot be read. Run "${command} verify-audit".` });
  }
  return problems;
}

function iso(at: number): string {
  return new Date(at).toISOString();
}
