import { anyText, concat, derive, type Value } from "#engine/semantics/value.ts";

/** What an expression comes to. */
export interface Thing extends Value {
  /** The dotted name of a module, function or kind of object, with import aliases undone. */
  name?: string | undefined;
  /** The object that a method was taken from. */
  self?: Thing | undefined;
  /** The members of a list, or the arguments of a call. */
  items?: Thing[] | undefined;
  keys?: Map<string, Thing> | undefined;
  /** The values that a loop variable takes. */
  choices?: Thing[] | undefined;
}

export const UNKNOWN_TEXT = anyText("value");
export const UNKNOWN: Thing = Object.freeze({ text: UNKNOWN_TEXT });
const LONGEST_TEXT = 20_000;
const MOST_CHOICES = 32;
const MOST_SOURCES = 32;

export const named = (name: string): Thing => ({ text: UNKNOWN_TEXT, name });

const carriesData = (part: Thing | undefined): unknown => part?.from ?? part?.tags;

/** An unknown value that carries the data of others. */
export function madeFrom(parts: readonly (Thing | undefined)[]): Thing {
  if (!parts.some(carriesData)) return UNKNOWN;
  const made = derive(UNKNOWN_TEXT, parts);
  made.from = made.from?.slice(-MOST_SOURCES);
  return made;
}

/** Joins texts, once for each choice of the first part that has any. */
export function joined(parts: Thing[], separator = ""): Thing {
  if (parts.reduce((sum, part) => sum + part.text.length + separator.length, 0) > LONGEST_TEXT) return madeFrom(parts);
  const { text, glob, from, tags } = concat(parts, separator);
  const index = parts.findIndex((part) => part.choices);
  const choices = parts[index]?.choices?.slice(0, MOST_CHOICES);
  return { text, glob, from, tags, choices: choices?.map((choice) => concat(parts.with(index, choice), separator)) };
}

/** Joins as `os.path.join` does: an absolute part starts afresh. */
export function joinedPath(parts: Thing[]): Thing {
  const start = parts.findLastIndex((part) => part.text[0] === "/");
  return { ...joined(parts.slice(Math.max(start, 0)), "/"), name: "Path" };
}

/** Fills the slots of a `%` or `{}` template. */
export function formatted(template: Thing, values: Thing[]): Thing {
  const pieces = template.text.split(/%[sdr]|\{\w*\}/);
  return joined(pieces.flatMap((text, index) => (index === 0 ? [{ text }] : [values[index - 1] ?? UNKNOWN, { text }])));
}

/** One member of a collection, as a loop sees it. */
export function memberOf(collection: Thing): Thing {
  if (collection.glob) return collection;
  const [first] = collection.items ?? [];
  return first ? { ...first, choices: collection.items } : madeFrom([collection]);
}
