import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { segmentsIn, unlessGone } from "#journal/layout.ts";
import { type Line, linesOf, type Positions } from "#journal/reader.ts";
import { segmentSizes } from "#journal/segment-sizes.ts";

/** A stream's unread segments, and the time of its next record once that was seen. */
interface Cursor {
  segments: string[];
  at: number;
}

/** Reads what other writers have added to the journal, in the order of time across their streams. */
export class Follower {
  positions: Positions = {};
  readonly #folder: string;
  readonly #ownStream: string;

  constructor(folder: string, ownStream: string) {
    this.#folder = folder;
    this.#ownStream = ownStream;
  }

  /** It passes over segments last written before `oldest`. A reader may stop after any line, and come back. */
  *news(oldest: number): Generator<Line> {
    const cursors = this.#cursors(oldest);
    while (cursors.length > 0) {
      const [cursor, rival] = cursors.sort((a, b) => a.at - b.at) as [Cursor, Cursor?];
      yield* this.#readUntil(cursor, rival?.at ?? Number.POSITIVE_INFINITY);
      if (cursor.segments.length === 0) cursors.shift();
    }
  }

  /** What a snapshot taken now covers: all that was read, and all that this process wrote. */
  covered(): Positions {
    const positions: Positions = {};
    for (const segment of segmentSizes(this.#folder).keys()) positions[segment] = this.positions[segment] ?? 0;
    for (const segment of segmentsIn(this.#folder, this.#ownStream)) {
      positions[segment] = statSync(join(this.#folder, segment)).size;
    }
    return positions;
  }

  #cursors(oldest: number): Cursor[] {
    const streams = new Map<string, Cursor>();
    for (const [segment, size] of segmentSizes(this.#folder)) {
      if (size <= (this.positions[segment] ?? 0) || dirname(segment) === this.#ownStream) continue;
      const written = unlessGone(() => statSync(join(this.#folder, segment)).mtimeMs) ?? 0;
      if (written < oldest) this.positions[segment] = size;
      else streams.getOrInsert(dirname(segment), { segments: [], at: 0 }).segments.push(segment);
    }
    return [...streams.values()];
  }

  /** Only one file is open at a time, however many streams there are. */
  *#readUntil(cursor: Cursor, until: number): Generator<Line> {
    const [segment = ""] = cursor.segments;
    for (const line of linesOf(this.#folder, segment, this.positions[segment])) {
      cursor.at = line.record?.at ?? cursor.at;
      if (cursor.at > until) return;
      this.positions[segment] = line.offset + line.bytes.length + 1;
      yield line;
    }
    cursor.segments.shift();
  }
}
