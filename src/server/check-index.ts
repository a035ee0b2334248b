import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { DataFolder } from "#guard/data-folder.ts";
import { parseRecord } from "#journal/reader.ts";
import { statusOf } from "#model/action.ts";
import type { IndexCheck } from "#model/audit.ts";
import type { JournalRecord } from "#model/record.ts";
import { Database } from "./index/database.ts";
import { LineReader, type Pointer } from "./index/line-reader.ts";
import { INDEX_VERSION, metaOf, versionOf } from "./index/schema.ts";
import { storedAction } from "./index/stored.ts";
import { isUnderstood } from "./index/understood.ts";

const STEP = 2000;
const REMEDY = "Delete index.sqlite, and the server builds it again.";

/**
 * Compares each row of the index with the line that it stands for. It only reads, from one snapshot.
 * Rows of a segment that is gone are passed over: whether that was a prune is for the chain to tell.
 */
export async function checkIndex(folder: DataFolder, onProgress?: (share: number) => void): Promise<IndexCheck> {
  let rows = 0;
  if (!existsSync(folder.index)) return { state: "absent", rows };
  try {
    using database = new Database(folder.index, true);
    database.exec("BEGIN");
    if (versionOf(database) !== INDEX_VERSION) return { state: "absent", rows };
    const { base, head } = metaOf(database);
    const segments = database
      .all<{ path: string; position: number }>("SELECT * FROM segments")
      .filter(({ path }) => existsSync(join(folder.journal, path)));
    const reader = new LineReader(folder.journal);
    const covered = new Map(segments.map(({ path }) => [path, 0]));
    const invalid = (path: string, offset: number | undefined): IndexCheck => {
      const detail = `The index disagrees with the line at byte ${offset} of journal/${path}. ${REMEDY}`;
      return { state: "invalid", rows, detail };
    };

    for (let after = base; after < head;) {
      const lines = database.all<Pointer & { seq: number }>(
        "SELECT * FROM lines JOIN segments ON id = segment WHERE seq > ? ORDER BY seq LIMIT ?",
        ...[after, STEP],
      );
      for (const line of lines.filter(({ path }) => covered.has(path))) {
        const bytes = line.offset === covered.get(line.path) && reader.read(line);
        if (!bytes || !agrees(database, line.seq, parseRecord(bytes)))
          return invalid(line.path, covered.get(line.path));
        covered.set(line.path, line.offset + line.length + 1);
        rows++;
      }
      after = lines.at(-1)?.seq ?? head;
      onProgress?.((after - base) / (head - base));
      await setImmediate();
    }
    const short = segments.find(({ path, position }) => covered.get(path) !== position);
    return short ? invalid(short.path, covered.get(short.path)) : { state: "verified", rows };
  } catch (error) {
    const { cause = error } = error as Error;
    return { state: "unreadable", rows, detail: `The index cannot be read (${(cause as Error).message}). ${REMEDY}` };
  }
}

/** Whether the action that a record names is stored as the record says. Of repeated records, one counts. */
function agrees(database: Database, seq: number, record: JournalRecord | undefined): boolean {
  if (!isUnderstood(record)) return true;
  if (record.type !== "decision" && record.type !== "resolution" && record.type !== "result") return true;
  const [number] = database.column<number>("SELECT seq FROM actions WHERE id = ?", record.body.action_id);
  const stored = number === undefined ? undefined : storedAction({ database }, number);
  if (!stored) return record.type !== "decision";
  const isAs = (line: number | null, same: boolean): boolean => line !== null && (line > seq || (line === seq && same));
  if (record.type === "resolution") return isAs(stored.resolved, stored.resolution === record.body.resolution);
  if (record.type === "result") return isAs(stored.finished, stored.outcome === record.body.status);

  const { call, decision } = record.body;
  const { verdict, resolution, outcome } = stored;
  const told = [record.at, decision.action, call.tool, call.agent, call.principal.id, call.session];
  const kept = [stored.at, verdict, stored.tool, stored.agent, stored.principal, stored.session];
  return (
    stored.seq < seq ||
    (told.join().toWellFormed() === kept.join() &&
      stored.rules === JSON.stringify(decision.rule_ids) &&
      stored.status === statusOf(verdict, resolution ?? undefined, outcome ?? undefined))
  );
}
