import { runFinder } from "./runs.ts";
import { matchAt, matches, type Span } from "./span.ts";

/** Base64 in either alphabet, which takes in hex. Long lines go on past a line break, as `base64` and `xxd` wrap. */
const BLOB = /[\w+/-]+(?:(?<=[\w+/-]{60})\r?\n[\w+/-]+)*={0,2}/y;
const nextBlob = runFinder(/[\w+/-]/, 10, /[A-Z\d]/, 3);
/** Encoded text is rich in capitals and digits, unlike names and paths. */
const LOOKS_BASE64 = /[a-z][A-Z\d][a-z+/]{0,3}[A-Z\d][a-z+/]{0,3}[A-Z\d]|[A-Z\d][a-z]{0,2}[A-Z][a-z]{0,2}[A-Z\d][a-z]/;
const HEX = /[\da-f]{14,}/gi;
const PRINTABLE = /[\t\n\r -~]{7,}/g;
const ESCAPE = /%[\da-f]{2}/gi;
const REST_OF_WORD = /\S*/y;

/** Finds the secrets in a text that has been decoded. */
type Search = (decoded: string) => Span[];

/** Secrets inside base64, hex and URL encoding. Only the characters that encode them are marked. */
export function findEncoded(text: string, search: Search, spans: Span[]): void {
  for (let index = nextBlob(text, 0), blob = ""; index >= 0; index = nextBlob(text, index + blob.length)) {
    blob = matchAt(BLOB, text, index)?.[0] ?? " ";
    const joined = blob.includes("\n") ? blob.replace(/\r?\n/g, "") : blob;
    const found: Span[] = [];
    if (LOOKS_BASE64.test(joined)) searchBytes(joined, 0, "base64", search, found);
    for (const hex of matches(HEX, joined)) searchBytes(hex[0], hex.index, "hex", search, found);
    if (found.length > 0) place(found, index, joined === blob ? undefined : offsets(blob, /[^\r\n]/g), spans);
  }

  if (!text.includes("%")) return;
  let done = 0;
  for (const { index } of matches(ESCAPE, text)) {
    if (index < done) continue;
    let start = index;
    while (start > done && text.charCodeAt(start - 1) > 32) start--;
    done = index + (matchAt(REST_OF_WORD, text, index)?.[0].length ?? 0);
    const word = text.slice(start, done);
    const found = search(word.replace(ESCAPE, (code) => String.fromCharCode(Number.parseInt(code.slice(1), 16))));
    if (found.length > 0) place(found, start, offsets(word, /%[\da-f]{2}|./gis), spans);
  }
}

/** The encoding may begin anywhere in a run, as after a URL's path, so every alignment is tried. */
function searchBytes(run: string, offset: number, encoding: "base64" | "hex", search: Search, found: Span[]): void {
  const [alignments, width] = encoding === "hex" ? [2, 2] : [4, 4 / 3];
  for (let skip = 0; skip < alignments; skip++) {
    const bytes = Buffer.from(run.slice(skip), encoding).toString("latin1");
    for (const { 0: piece, index } of matches(PRINTABLE, bytes)) {
      for (const { start, end, value } of search(piece)) {
        const last = skip + Math.ceil((index + end) * width);
        found.push({
          start: offset + skip + Math.floor((index + start) * width),
          end: offset + (last >= run.length - 2 && /^=*$/.test(run.slice(last)) ? run.length : last),
          value,
        });
      }
    }
  }
}

/** Where each unit of a text starts and ends. */
function offsets(text: string, unit: RegExp): { starts: Uint32Array; ends: Uint32Array } {
  const [starts, ends] = [new Uint32Array(text.length), new Uint32Array(text.length)];
  for (let count = 0, match = unit.exec(text); match; match = unit.exec(text), count++) {
    starts[count] = match.index;
    ends[count] = unit.lastIndex;
  }
  return { starts, ends };
}

function place(found: Span[], offset: number, units: ReturnType<typeof offsets> | undefined, spans: Span[]): void {
  for (const { start, end, value } of found) {
    spans.push({ start: offset + (units?.starts[start] ?? start), end: offset + (units?.ends[end - 1] ?? end), value });
  }
}
