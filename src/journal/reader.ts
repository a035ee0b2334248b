import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { JournalRecord } from "#model/record.ts";
import { segmentsIn, streamsOf, unlessGone } from "./layout.ts";
import { segmentSizes } from "./segment-sizes.ts";

const FIRST_CHUNK_BYTES = 1 << 14;
const CHUNK_BYTES = 1 << 20;
/** Well above the longest record. Anything longer is given in pieces, none of which is a record. */
const LINE_BYTES = 1 << 27;
export const NEWLINE = 0x0a;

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

export interface RawLine extends Pick<Line, "offset" | "bytes"> {
  /** No newline follows: the line is still being written, or was torn. */
  torn: boolean;
}

export function segmentsOf(folder: string): string[] {
  return streamsOf(folder).flatMap((stream) => segmentsIn(folder, stream));
}

/** The lines of a file between two offsets, in flat memory. A file that is gone has none. */
export function* rawLines(file: string, offset = 0, limit = Number.POSITIVE_INFINITY): Generator<RawLine> {
  const descriptor = unlessGone(() => openSync(file, "r"));
  if (descriptor === undefined) return;
  try {
    const end = Math.min(limit, fstatSync(descriptor).size);
    for (let position = offset, size = FIRST_CHUNK_BYTES; position < end;) {
      const buffer = Buffer.allocUnsafe(Math.min(size, end - position));
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
      let start = 0;
      for (let stop = chunk.indexOf(NEWLINE); stop >= 0; stop = chunk.indexOf(NEWLINE, start)) {
        yield { offset: position + start, bytes: chunk.subarray(start, stop), torn: false };
        start = stop + 1;
      }
      if (chunk.length < size || position + chunk.length === end) {
        if (start < chunk.length) yield { offset: position + start, bytes: chunk.subarray(start), torn: true };
        return;
      }
      if (start === 0 && size >= LINE_BYTES) {
        yield { offset: position, bytes: chunk.subarray(0, -1), torn: false };
        start = chunk.length;
      }
      size = start === 0 ? size * 2 : Math.min(size * 4, CHUNK_BYTES);
      position += start;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The whole lines of one segment from `offset` on. A line that is still being written is left for later. */
export function* linesOf(folder: string, segment: string, offset = 0): Generator<Line> {
  for (const line of rawLines(join(folder, segment), offset)) {
    if (!line.torn) yield { segment, offset: line.offset, bytes: line.bytes, record: parseRecord(line.bytes) };
  }
}

/** Every line past `positions`, stream by stream. It moves `positions` past each line that it gives. */
export function* follow(folder: string, positions: Positions): Generator<Line> {
  for (const [segment, size] of segmentSizes(folder)) {
    if (size <= (positions[segment] ?? 0)) continue;
    for (const line of linesOf(folder, segment, positions[segment])) {
      positions[segment] = line.offset + line.bytes.length + 1;
      yield line;
    }
  }
}

export function parseRecord(bytes: Buffer): JournalRecord | undefined {
  try {
    const record = JSON.parse(bytes.toString());
    const { stream, seq, prev, at, type, body } = record;
    const placed = typeof stream === "string" && Number.isSafeInteger(seq) && seq > 0 && typeof prev === "string";
    const filled = typeof at === "number" && typeof type === "string" && typeof body === "object" && body !== null;
    return placed && filled ? record : undefined;
  } catch {
    return undefined;
  }
}
