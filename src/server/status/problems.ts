import { Notices } from "#guard/state/notices.ts";
import type { Problem } from "#model/api.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { UNREADABLE } from "#server/index/schema.ts";
import { recordOf } from "#server/index/stored.ts";

/** A gap cannot be mended. After this long only the Audit page lists it. */
const GAP_SHOWN_MS = 7 * 86_400_000;

/** What the record itself shows to be wrong: records that were lost, and lines that are none. */
export function recordedProblems(index: JournalIndex, command: string): Problem[] {
  const { database } = index;
  const [latest = null] = database.column<number>("SELECT max(seq) FROM notes WHERE type = 'gap'");
  const gap = recordOf<"gap">(index, latest);
  // In the words of the guard that met the gap, so that it is not listed twice while that guard still runs.
  const notices = new Notices();
  if (gap && Date.now() - gap.at < GAP_SHOWN_MS) notices.about(gap);
  const problems = notices.current(0).map((message) => ({
    message,
    zh: `有 ${gap?.body.lost} 条记录未能写入：${gap?.body.cause}`,
  }));
  if (database.get("SELECT 1 FROM notes WHERE type = ?", UNREADABLE)) {
    problems.push({
      message: `Some lines of the record cannot be read. Run "${command} verify-audit".`,
      zh: `记录中有些行无法读取。请运行“${command} verify-audit”。`,
    });
  }
  return problems;
}
