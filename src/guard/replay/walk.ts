import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { inOrderOfTime } from "#journal/in-order.ts";
import { unlessGone } from "#journal/layout.ts";
import { segmentSizes } from "#journal/segment-sizes.ts";
import type { JournalRecord } from "#model/record.ts";

/** A slice of work after which others get their turn. */
const SLICE_MS = 8;

export interface Pacing {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (share: number) => void;
}

/**
 * Gives `visit` every record of the journal in time order, and counts the lines that are no records or that it could
 * not take in. It works in short slices, so that a server goes on answering.
 */
export async function walkRecords(
  folder: string,
  visit: (record: JournalRecord) => void,
  { signal, onProgress }: Pacing = {},
): Promise<number> {
  const sizes = new Map(segmentSizes(folder));
  // A segment that is passed over in silence would make the answer wrong.
  for (const segment of sizes.keys()) unlessGone(() => accessSync(join(folder, segment), constants.R_OK));
  const total = sizes.values().reduce((sum, size) => sum + size, 0);
  let [read, unreadable] = [0, 0];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const { record, bytes } of inOrderOfTime(folder, [...sizes.keys()], {})) {
    read += bytes.length + 1;
    try {
      if (record) visit(record);
      else unreadable++;
    } catch {
      unreadable++;
    }
    if (performance.now() < sliceEnd) continue;
    onProgress?.(Math.min(read / total, 1));
    await new Promise(setImmediate);
    signal?.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return unreadable;
}
