import { createWriteStream, renameSync, rmSync, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { DataFolder } from "#guard/data-folder.ts";
import { PolicyStore } from "#guard/policy/store.ts";
import { HEADS_SUFFIX, wholeJournal } from "#journal/export.ts";
import { replaceFile } from "#journal/replace-file.ts";
import { IndexGone } from "#server/index/database.ts";
import { JournalIndex } from "#server/index/journal-index.ts";
import { ActionViews } from "#server/views/actions.ts";
import { type ExportJob, exportActions, isWholeJournal } from "./actions.ts";

export interface Exported {
  file: string;
  bytes: number;
  /** For a list of actions. */
  actions?: number;
  /** For the whole journal: the file of signed heads beside it. */
  heads?: string;
}

/** Exports with or without a running server. `file` is replaced only by a complete export. */
export async function exportToFile(folder: DataFolder, file: string, job: ExportJob): Promise<Exported> {
  if (isWholeJournal(job)) {
    const { bytes, heads, chunks } = wholeJournal(folder.journal);
    await writeWhole(file, chunks, job.signal, (written) => job.onProgress?.(written / bytes, 0));
    replaceFile(file + HEADS_SUFFIX, heads);
    return { file, bytes: statSync(file).size, heads: file + HEADS_SUFFIX };
  }

  using index = new JournalIndex(folder);
  const views = new ActionViews(index, new PolicyStore(folder));
  // Writing can be what shows that the index is out of date; the second try has a new one.
  for (let tries = 2; ; tries--) {
    // An index that has to catch up takes about as long again.
    let done = 0;
    await index.catchUp((share) => {
      done = share / 2;
      job.signal?.throwIfAborted();
      job.onProgress?.(done, 0);
    });
    let actions = 0;
    const onProgress = (share: number, count: number): void => {
      actions = count;
      job.onProgress?.(done + share * (1 - done), count);
    };
    try {
      await writeWhole(file, exportActions(index, views, { ...job, onProgress }), job.signal);
      return { file, bytes: statSync(file).size, actions };
    } catch (error) {
      if (!(error instanceof IndexGone) || tries === 1) throw error;
    }
  }
}

async function writeWhole(
  file: string,
  chunks: Iterable<Buffer> | AsyncIterable<string>,
  signal?: AbortSignal,
  onWritten?: (bytes: number) => void,
): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  const output = createWriteStream(draft, { mode: 0o600, flags: "wx", flush: true, highWaterMark: 1 << 20 });
  output.on("drain", () => onWritten?.(output.bytesWritten));
  try {
    await pipeline(chunks, output, { signal });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
