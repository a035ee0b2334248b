import { unescape as percentDecode } from "node:querystring";
import type { Text } from "./texts.ts";

/** Of outgoing text, this much is looked at from each end. */
const END = 8000;
const MOST_SAMPLES = 12;
const PHRASE_WORDS = 6;
/** Chinese has no spaces between words. */
const WORDS = /\p{Script=Han}{2}|[\p{L}\p{N}]+/gu;
const IDENTIFIERS = /[\w.+-]{1,64}@[\w.-]{3,100}|[\w-]{8,100}/g;
/** One character between words. JSON and Python show a line break as `\n`. */
const GAP = /[^a-z\d]|(?<=\\)[nt]/y;
const LONGEST_GAP = 16;
const ENCODED = /[\w+/-]{16,}/g;

export interface Quote {
  text: Text;
  value: string;
}

export function endsOf(text: string): string {
  return text.length <= 2 * END ? text : `${text.slice(0, END)}\n${text.slice(-END)}`;
}

/** The text, and what its percent-encoded, base64 and hex parts stand for. */
export function withDecodings(text: string): string {
  const plain = percentDecode(text);
  const blobs = (plain.match(ENCODED) ?? []).flatMap((blob) => [blob, ...blob.split("/")]).slice(0, 4 * MOST_SAMPLES);
  const decoded = blobs.map((blob) => Buffer.from(blob, /^[\da-f]+$/i.test(blob) ? "hex" : "base64").toString());
  return [
    plain,
    ...decoded.filter((found) => found.length >= 8 && /^[^\p{C}\ufffd]+$/u.test(found.replace(/\s/g, ""))),
  ].join("\n");
}

/**
 * The first of `texts` that `outgoing` repeats a phrase or a telling value from, where none of `excused` has it too.
 * Samples from across the outgoing text stand for all of it, so the cost does not grow with its length.
 */
export function quoteFrom(outgoing: string, texts: Text[], excused: string[]): Quote | undefined {
  if (texts.length === 0) return undefined;
  const folded = outgoing.toLowerCase();
  const words = folded.match(WORDS) ?? [];
  const phrases = spread(Math.max(0, words.length - PHRASE_WORDS + 1)).map((start) =>
    words.slice(start, start + PHRASE_WORDS),
  );
  const values = (folded.match(IDENTIFIERS) ?? []).filter(isTelling);
  const samples = [...spread(values.length).map((index) => values.slice(index, index + 1)), ...phrases];

  for (const sample of samples) {
    const longest = sample.reduce((a, b) => (b.length > a.length ? b : a));
    const isIn = (text: string): boolean => text.includes(longest) && holdsPhrase(text, sample);
    const text = texts.find(({ folded }) => isIn(folded));
    if (text && !excused.some(isIn)) return { text, value: sample.join(" ") };
  }
  return undefined;
}

/** Whether the words stand in the text in order, with little between them. A pattern would take longer to compile. */
function holdsPhrase(text: string, words: string[]): boolean {
  const goesOn = (index: number, from: number): boolean => {
    const word = words[index];
    if (word === undefined) return true;
    for (let at = from, gaps = 0; gaps <= LONGEST_GAP; gaps++, at = GAP.lastIndex) {
      // A word may look like a gap, so the first place where it fits is the one that counts.
      if (text.startsWith(word, at)) return goesOn(index + 1, at + word.length);
      GAP.lastIndex = at;
      if (!GAP.test(text)) break;
    }
    return false;
  };
  const [first = ""] = words;
  for (let at = text.indexOf(first); at >= 0; at = text.indexOf(first, at + 1))
    if (goesOn(1, at + first.length)) return true;
  return false;
}

/** An address, or a value with digits enough to be an account or a code. A date, or a release's name, tells nothing. */
function isTelling(value: string): boolean {
  return value.includes("@") || (value.replace(/\D/g, "").length >= 6 && !/\d{4}-\d\d-\d\d|[a-z]{5}/.test(value));
}

/** Indexes below `length`, evenly apart. */
function spread(length: number): number[] {
  const count = Math.min(length, MOST_SAMPLES);
  return Array.from({ length: count }, (_, index) => Math.floor((index * length) / count));
}
