import { join } from "node:path";
import { segmentName, segmentsIn } from "./layout.ts";
import { parseRecord, rawLines } from "./reader.ts";

const MOST_LINES = 1000;
const MOST_BYTES = 4 << 20;
const ENVELOPE_BYTES = 160;

/** The exact lines of a stream from record `from` on, as many as fit one answer. */
export function linesFrom(folder: string, stream: string, from: number, limit = MOST_LINES): string[] {
  if (!/^[\w-]{1,100}$/.test(stream)) return [];
  const segments = segmentsIn(folder, stream);
  const first = segments.findLastIndex((segment) => segment <= segmentName(stream, from));
  const lines: string[] = [];
  let room = MOST_BYTES;
  for (const segment of segments.slice(Math.max(first, 0))) {
    for (const { bytes, torn } of rawLines(join(folder, segment))) {
      if (torn || (lines.length === 0 && seqOf(bytes) < from)) continue;
      lines.push(bytes.toString());
      room -= bytes.length;
      if (room <= 0 || lines.length >= Math.min(limit, MOST_LINES)) return lines;
    }
  }
  return lines;
}

/** Skipping lines needs only their start, which is ten times quicker than parsing them. */
function seqOf(bytes: Buffer): number {
  return Number(/"seq":(\d+)/.exec(bytes.toString("latin1", 0, ENVELOPE_BYTES))?.[1] ?? parseRecord(bytes)?.seq ?? 0);
}
