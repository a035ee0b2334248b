import { crc32 } from "node:zlib";
import { mapStrings } from "#model/params.ts";
import type { Bodies } from "#model/record.ts";

/** Characters of one action that a search can see. */
export const SEARCHED_CHARACTERS = 100_000;

const PART_LINES = 2 ** 18;
/** Each trigram is one more list to walk, and further ones rule out next to nothing. */
const MOST_TRIGRAMS = 24;
/** Each word of two ASCII characters is a list for every character that can follow it. */
const MOST_PAIRS = 2;

/** Stands on both sides of each character outside ASCII, so that one or two Chinese characters make a trigram. */
const GAP = "\x01";
/** Stands on both sides of a character that encodes a filter's value. */
const FENCE = "\x02";
/** Everything that can follow two ASCII characters in indexed text. */
const FOLLOWERS = [GAP, "\n", ...Array.from({ length: 95 }, (_, code) => String.fromCharCode(32 + code))].filter(
  (character) => character === character.toUpperCase(),
);

/** Filter values that never change. They are indexed beside the text, so that the two intersect inside SQLite. */
export type Facet = `${"part" | "verdict" | "tool" | "agent" | "principal" | "session" | "rule"}:${string}`;

/**
 * The part of the index in which a line lies, and its first number. FTS5 looks for the next match however far off it
 * is, whatever the bounds of the query; one that also asks for a part's facet ends with that part.
 */
export function partOf(seq: number): { facet: Facet; first: number } {
  const first = seq - (seq % PART_LINES);
  return { facet: `part:${first}`, first };
}

/** The words of a search. Each must occur somewhere in an action's text. */
export function termsOf(query: string): string[] {
  return fold(query).split(/\s+/).filter(Boolean);
}

/** What a search looks through: the tool, the rules, the arguments, and the operations and their targets. */
export function textOf({ call, decision }: Bodies["decision"]): string {
  const parts = new Set([call.tool, ...decision.rule_ids]);
  mapStrings(call.params, (text) => {
    parts.add(text);
    return text;
  });
  for (const { op, target } of decision.trace.effects) parts.add(op).add(target);
  return fold([...parts].join("\n").slice(0, SEARCHED_CHARACTERS));
}

/** The document of one action in the trigram index. */
export function documentOf(text: string, facets: Facet[]): string {
  return `${spaced(text)}\n${FENCE}${facets.map(characterOf).join(FENCE)}${FENCE}`;
}

/**
 * An FTS5 query that every match satisfies, or nothing where the index cannot help. It holds only quoted trigrams, so
 * no text is read as syntax. The index keeps no positions, so the caller checks each candidate against its text.
 */
export function candidateQuery(terms: string[], facets: Facet[], isStrict: boolean): string | undefined {
  const trigrams = spread([...new Set(terms.flatMap((term) => trigramsOf([...spaced(term)], isStrict)))]).map(quote);
  const pairs = terms
    .filter((term) => spaced(term).length === 2)
    .slice(0, MOST_PAIRS)
    .map((pair) => `(${FOLLOWERS.map((follower) => quote(pair + follower)).join(" OR ")})`);
  if (trigrams.length + pairs.length === 0) return undefined;
  const filters = facets.map((facet) => quote(FENCE + characterOf(facet) + FENCE));
  return [...new Set([...filters, ...trigrams, ...pairs])].join(" AND ");
}

/** Each trigram is one more list to walk, so unless `isStrict` a long word gives only as many as cover it. */
function trigramsOf(characters: string[], isStrict: boolean): string[] {
  const all = characters.slice(2).map((_, at) => characters.slice(at, at + 3).join(""));
  return isStrict || all.length <= 4 ? all : all.filter((_, at) => at % 3 === 0 || at === all.length - 1);
}

/** At most `MOST_TRIGRAMS`, from all along the search. */
function spread(trigrams: string[]): string[] {
  const stride = Math.ceil(trigrams.length / MOST_TRIGRAMS);
  return trigrams.filter((_, at) => at % stride === 0);
}

/** Upper case, unlike lower case, does not depend on a letter's neighbours. */
function fold(text: string): string {
  return text
    .toWellFormed()
    .normalize()
    .toUpperCase()
    .replace(/[^\P{Cc}\n]/gu, " ");
}

function spaced(text: string): string {
  return text.replace(/\P{ASCII}+/gu, (run) => GAP + [...run].join(GAP) + GAP);
}

/** Two values may share one: the filter itself is checked afterwards. */
function characterOf(facet: Facet): string {
  return String.fromCodePoint(0x10000 + (crc32(facet) % 0x100000));
}

function quote(trigram: string): string {
  return `"${trigram.replaceAll('"', '""')}"`;
}
