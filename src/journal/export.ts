import { statSync } from "node:fs";
import { join } from "node:path";
import { headText, streamsWithHeads } from "./heads.ts";
import { unlessGone } from "./layout.ts";
import { NEWLINE, rawLines, segmentsOf } from "./reader.ts";

const CHUNK_BYTES = 1 << 18;
const LINE_END = Buffer.of(NEWLINE);

/** Added to an export's name, it names the file of the signed heads. */
export const HEADS_SUFFIX = ".heads";

export interface WholeJournal {
  bytes: number;
  /** The signed heads, one a line. Beside an export they show that nothing was cut from its end. */
  heads: string;
  /** Every whole line, stream after stream. */
  chunks: Iterable<Buffer>;
}

/** The journal as it is now, however much is appended while it is read. */
export function wholeJournal(folder: string): WholeJournal {
  // Heads first: a head read after its stream could name a record that the export lacks.
  const heads = streamsWithHeads(folder).map((stream) => `${headText(folder, stream) ?? ""}\n`);
  const files = segmentsOf(folder).map((segment) => {
    const file = join(folder, segment);
    return { file, size: unlessGone(() => statSync(file).size) ?? 0 };
  });
  return { bytes: files.reduce((sum, { size }) => sum + size, 0), heads: heads.join(""), chunks: chunksOf(files) };
}

function* chunksOf(files: { file: string; size: number }[]): Generator<Buffer> {
  let parts: Buffer[] = [];
  let length = 0;
  for (const { file, size } of files) {
    for (const { bytes, torn } of rawLines(file, 0, size)) {
      if (torn) continue;
      parts.push(bytes, LINE_END);
      length += bytes.length + 1;
      if (length < CHUNK_BYTES) continue;
      yield Buffer.concat(parts);
      parts = [];
      length = 0;
    }
  }
  if (length > 0) yield Buffer.concat(parts);
}
