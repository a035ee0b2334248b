import leven, { closestMatch } from "leven";
import type { Problem } from "#model/api.ts";
import { makeVisible } from "#model/language.ts";

/** The keys and indexes that lead to a value in a file. */
export type Path = (string | number)[];

export interface Fault {
  path: Path;
  message: string;
}

/** A file with more is mended a screenful at a time. */
export const MOST_FAULTS = 20;

const NAME_ROOM = 60;
const LISTED_NAMES = 8;

export function quoted(name: unknown): string {
  const text = String(name);
  return `"${makeVisible(text.length > NAME_ROOM ? `${text.slice(0, NAME_ROOM)}…` : text)}"`;
}

export function unknownName(what: string, name: string, valid: Iterable<string>): string {
  return `Unknown ${what} ${quoted(name)}.${nearestTo(name, valid)}`;
}

/** A sentence to append, which names the nearest of the valid names. */
export function nearestTo(name: string, valid: Iterable<string>): string {
  const names = [...new Set(valid)];
  const typed = name.slice(0, NAME_ROOM).toLowerCase();
  const nearest = closestMatch(typed, names);
  if (nearest === undefined) return "";
  if (leven(typed, nearest) <= typed.length / 2) return ` Did you mean ${quoted(nearest)}?`;
  return names.length <= LISTED_NAMES ? ` Use one of ${names.join(", ")}.` : ` The nearest is ${quoted(nearest)}.`;
}

/** As compilers print it, so that editors and terminals link to the line. */
export function describeProblem({ file, line, message }: Problem): string {
  return file ? `${file}${line ? `:${line}` : ""}: ${message}` : message;
}
