import { styleText } from "node:util";
import { type Language, makeVisible } from "#model/language.ts";
import { CHANGE_TITLES, CHANGES, type ChangedCalls, type ReplayReport } from "#model/replay.ts";

/** A report for the terminal: each kind of change under its heading, newly allowed calls first, then the sum. */
export function describeReport(
  { calls, counts, changes, unlisted, unreadable }: ReplayReport,
  language: Language,
): string {
  const oneLine = (text: string): string => makeVisible(text).replace(/\s+/g, " ");
  const row = ({ count, tool, subject, before, after, missing, change }: ChangedCalls): string => {
    const ruling = change === "allowed" || !after ? before : after;
    const why =
      missing?.[language] ??
      `${before.verdict} → ${after?.verdict} (${ruling.rule_ids.join(", ")}): ${ruling.reasons[language]}`;
    const what = subject === tool ? tool : `${tool} ${subject}`;
    return `${String(count).padStart(6)} × ${oneLine(what)}\n${" ".repeat(9)}${styleText("dim", oneLine(why))}`;
  };
  const sections = CHANGES.filter((change) => counts[change] > 0).map((change) => {
    const heading = styleText("bold", `${CHANGE_TITLES[change].en}: ${counts[change]}`);
    return [heading, ...changes.filter((found) => found.change === change).map(row)].join("\n");
  });
  const changed = calls - counts.same - counts.cannot_tell;
  const sum = [
    `Calls replayed: ${calls}. Changed: ${changed}. Cannot tell: ${counts.cannot_tell}.`,
    unlisted > 0 && `Counted but not listed: ${unlisted}.`,
    unreadable > 0 && `Passed over as unreadable: ${unreadable}.`,
  ];
  return [...sections, sum.filter(Boolean).join(" ")].join("\n\n");
}
