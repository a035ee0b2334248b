import { type Line, linesOf } from "#journal/reader.ts";
import { segmentSizes } from "#journal/segment-sizes.ts";
import type { JournalRecord } from "#model/record.ts";

/** A slice of work after which others get their turn. */
const SLICE_MS = 8;

export interface Pacing {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (share: number) => void;
}

interface Cursor {
  /** The time of its next record. */
  at: number;
  segments: string[];
  lines?: Generator<Line>;
  next?: Line;
}

/**
 * Gives `visit` every record that the journal holds now, in time order across its streams, and counts the lines that
 * are no records. It works in short slices, so that a server goes on answering.
 */
export async function walkRecords(
  folder: string,
  visit: (record: JournalRecord) => void,
  { signal, onProgress }: Pacing = {},
): Promise<number> {
  const sizes = new Map(segmentSizes(folder));
  const total = sizes.values().reduce((sum, size) => sum + size, 0);
  let [read, unreadable] = [0, 0];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const { record, bytes } of inTimeOrder(folder, sizes)) {
    read += bytes.length + 1;
    if (record) visit(record);
    else unreadable++;
    if (performance.now() < sliceEnd) continue;
    onProgress?.(read / total);
    await new Promise(setImmediate);
    signal?.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return unreadable;
}

/** A stream is held open only from its first record to its last, so memory follows the writers that overlapped. */
function* inTimeOrder(folder: string, sizes: Map<string, number>): Generator<Line> {
  function* read(segments: string[]): Generator<Line> {
    for (const segment of segments) {
      for (const line of linesOf(folder, segment)) {
        if (line.offset >= (sizes.get(segment) ?? 0)) break;
        yield line;
      }
    }
  }
  // The earliest is last.
  const cursors: Cursor[] = [...Map.groupBy(sizes.keys(), (segment) => segment.split("/")[0]).values()]
    .map((segments) => ({ segments, at: read(segments).find((line) => line.record)?.record?.at ?? 0 }))
    .sort((a, b) => a.at - b.at)
    .reverse();
  try {
    for (let cursor = cursors.at(-1); cursor; cursor = cursors.at(-1)) {
      if (cursor.next) yield cursor.next;
      cursor.lines ??= read(cursor.segments);
      cursor.next = cursor.lines.next().value;
      cursors.pop();
      if (!cursor.next) continue;
      const at = cursor.next.record?.at ?? cursor.at;
      cursor.at = at;
      cursors.splice(cursors.findLastIndex((other) => other.at >= at) + 1, 0, cursor);
    }
  } finally {
    for (const { lines } of cursors) lines?.return(undefined);
  }
}
