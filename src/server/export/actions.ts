import type { ActionFilter } from "#model/api.ts";
import type { ExportFormat } from "#model/audit.ts";
import { PRODUCT, VERSION } from "#model/product.ts";
import { IndexGone } from "#server/index/database.ts";
import { findActions } from "#server/index/find.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { lineOf, storedAction } from "#server/index/stored.ts";
import type { ActionViews } from "#server/views/actions.ts";
import { CSV_HEAD, csvRow } from "./csv.ts";

/** Actions in one chunk. */
const STEP = 200;

export interface ExportJob {
  format: ExportFormat;
  filter: ActionFilter;
  signal?: AbortSignal;
  /** With the share of the record that was gone through, and the actions written. */
  onProgress?(share: number, actions: number): void;
}

/** An export that is the journal itself, which `verify-audit` can check on another machine. */
export function isWholeJournal({ format, filter }: ExportJob): boolean {
  return format === "jsonl" && Object.values(filter).every((value) => value === undefined);
}

/** The actions that pass the filter, newest first, in flat memory. It throws rather than leave one out. */
export async function* exportActions(index: JournalIndex, views: ActionViews, job: ExportJob): AsyncGenerator<string> {
  const { format, filter, signal, onProgress } = job;
  const { journal, base, head } = index.meta;
  let written = 0;
  const rows: Record<ExportFormat, (seq: number, position: number) => string> = {
    jsonl: (seq) => linesOfAction(index, seq),
    json: (seq, position) => `${position > 0 ? "," : ""}\n${JSON.stringify(views.recorded(seq))}`,
    csv: (seq) => csvRow(views.recorded(seq)),
  };

  const about = { product: PRODUCT, version: VERSION, journal, exported_at: new Date().toISOString(), filter };
  if (format === "json") yield `${JSON.stringify(about).slice(0, -1)},"items":[`;
  if (format === "csv") yield CSV_HEAD;
  for await (const { found, next = base } of findActions(index, filter, STEP, signal)) {
    const texts = index.database.read(() => found.map((seq, at) => rows[format](seq, written + at)));
    written += found.length;
    if (index.outdated) throw new IndexGone();
    onProgress?.((head - next) / (head - base || 1), written);
    if (texts.length > 0) yield texts.join("");
  }
  if (format === "json") yield "\n]}\n";
}

/** The journal's own lines: the decision, then its resolution and result where there are any. */
function linesOfAction(index: JournalIndex, seq: number): string {
  const { resolved = null, finished = null } = storedAction(index, seq) ?? {};
  const lines = [seq, resolved, finished].flatMap((line) => lineOf(index, line) ?? []);
  return `${lines.join("\n")}\n`;
}
