import { closeSync, globSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { JournalRecord } from "#model/record.ts";

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 0x0a;

/** How many bytes of each segment have been read, by its path under the journal folder. */
export type Positions = Record<string, number>;

export interface Line {
  segment: string;
  offset: number;
  /** The line's exact bytes, without its newline. */
  bytes: Buffer;
  /** Absent when the line is not a record. */
  record: JournalRecord | undefined;
}

export function segmentsOf(folder: string): string[] {
  return globSync("*/*.jsonl", { cwd: folder }).sort();
}

/** The whole lines of one segment from `offset` on. A line that is still being written is left for later. */
export function* linesOf(folder: string, segment: string, offset = 0): Generator<Line> {
  const descriptor = openSync(join(folder, segment), "r");
  try {
    let position = offset;
    for (let size = CHUNK_BYTES; ; ) {
      const buffer = Buffer.allocUnsafe(size);
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, size, position));
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        const bytes = chunk.subarray(start, end);
        yield { segment, offset: position + start, bytes, record: parseRecord(bytes) };
        start = end + 1;
      }
      if (chunk.length < size) return;
      if (start === 0) size *= 2;
      position += start;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Every line past `positions`, stream by stream. It moves `positions` past each line that it gives. */
export function* follow(folder: string, positions: Positions): Generator<Line> {
  for (const segment of segmentsOf(folder)) {
    for (const line of linesOf(folder, segment, positions[segment])) {
      positions[segment] = line.offset + line.bytes.length + 1;
      yield line;
    }
  }
}

export function parseRecord(bytes: Buffer): JournalRecord | undefined {
  try {
    const record = JSON.parse(bytes.toString());
    return typeof record?.type === "string" && record.body ? record : undefined;
  } catch {
    return undefined;
  }
}
