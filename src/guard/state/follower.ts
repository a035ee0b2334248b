import { accessSync, constants, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { inOrderOfTime } from "#journal/in-order.ts";
import { segmentsIn } from "#journal/layout.ts";
import type { Line, Positions } from "#journal/reader.ts";
import { segmentSizes } from "#journal/segment-sizes.ts";

/** Reads what other writers have added to the journal, in the order of time across their streams. */
export class Follower {
  positions: Positions = {};
  readonly #folder: string;
  readonly #ownStream: string;

  constructor(folder: string, ownStream: string) {
    this.#folder = folder;
    this.#ownStream = ownStream;
  }

  /**
   * It passes over segments last written before `oldest`, and gives one that cannot be read as a line with no record.
   * A reader may stop after any line, and come back.
   */
  *news(oldest: number): Generator<Line> {
    const unread: string[] = [];
    for (const [segment, size] of [...segmentSizes(this.#folder)]) {
      const offset = this.positions[segment] ?? 0;
      if (size <= offset || dirname(segment) === this.#ownStream) continue;
      const written = writtenAt(join(this.#folder, segment));
      if (written !== undefined && written >= oldest) unread.push(segment);
      else this.positions[segment] = size;
      if (written === undefined) yield { segment, offset, bytes: Buffer.alloc(0), record: undefined };
    }
    for (const line of inOrderOfTime(this.#folder, unread, this.positions)) {
      this.positions[line.segment] = line.offset + line.bytes.length + 1;
      yield line;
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
}

/** Nothing where the file cannot be read. */
function writtenAt(file: string): number | undefined {
  try {
    accessSync(file, constants.R_OK);
    return statSync(file).mtimeMs;
  } catch {
    return undefined;
  }
}
