import { crc32 } from "node:zlib";

/**
 * A signature is a Bloom filter of the runs of bytes in a piece of text. A piece that holds a word has all of the
 * word's bits, whatever its length or script; one that has them all very likely holds the word.
 */
export const SIGNATURE_BITS = 2048;

/** A text is signed in pieces, so that a long one fills no signature. They overlap by all but a byte of a fragment. */
const PIECE_BYTES = 160;
const FRAGMENT_BYTES = 16;
/** Long runs tell `ledger/ledger/` from paths that hold only its parts. */
const LONG_RUN = 7;
/** Each bit is one more row to read, and further ones rule out next to nothing. */
const MOST_BITS = 12;
const SPACE = 32;

/** Filter values that never change. They are signed beside the text, so that the two intersect at no cost. */
export type Facet = `${"verdict" | "tool" | "agent" | "principal" | "session" | "rule"}:${string}`;

/** Hashes that one piece of a matching action has all of, the most telling first. */
export type Clue = number[];

export function countPieces(bytes: number): number {
  return Math.max(1, Math.ceil((bytes - FRAGMENT_BYTES + 1) / PIECE_BYTES));
}

export function hashPiece(text: Uint8Array, piece: number, take: (hash: number) => void): void {
  const start = piece * PIECE_BYTES;
  hashRuns(text, start, Math.min(text.length, start + PIECE_BYTES + FRAGMENT_BYTES - 1), take);
}

export function facetClue(facets: Facet[]): Clue {
  return facets.flatMap((facet) => [1, 2, 3, 4, 5, 6].map((seed) => crc32(facet, seed) | 0));
}

/** One for each fragment of a word, from its end, where paths differ most. */
export function wordClues(word: string): Clue[] {
  const bytes = Buffer.from(word);
  return Array.from({ length: Math.ceil(bytes.length / FRAGMENT_BYTES) }, (_, fragment) => {
    const start = Math.max(0, bytes.length - (fragment + 1) * FRAGMENT_BYTES);
    const runs: [hash: number, length: number][] = [];
    hashRuns(bytes, start, Math.min(bytes.length, start + FRAGMENT_BYTES), (...run) => runs.push(run));
    return [...new Set(runs.sort((a, b) => b[1] - a[1]).map(([hash]) => hash))].slice(0, MOST_BITS);
  });
}

/** Each byte has a bit of its own. The salt keeps a rare run from sharing a common one's bit everywhere. */
export function bitOf(hash: number, salt: number): number {
  if (hash >>> 8 === 0) return hash;
  return 256 + (((Math.imul(hash ^ salt, 0x9e3779b1) >>> 16) * (SIGNATURE_BITS - 256)) >>> 16);
}

/** A run gets several hashes, since one run may be all that tells a word from common ones. */
function hashRuns(text: Uint8Array, start: number, end: number, take: (hash: number, length: number) => void): void {
  for (let first = start; first < end; first++) {
    for (let length = 1, hash = 0x811c9dc5 | 0; length <= LONG_RUN && first + length <= end; length++) {
      const byte = text[first + length - 1] as number;
      if (byte === SPACE) break;
      hash = Math.imul(hash ^ byte, 0x85ebca6b);
      hash ^= hash >>> 15;
      if (length === 1) take(byte, length);
      else if (length <= 3 || length === LONG_RUN) {
        take(hash, length);
        take(Math.imul(hash, hash | 1), length);
        if (length === 3) take(Math.imul(hash, hash | 2), length);
      }
    }
  }
}
