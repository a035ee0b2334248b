import { isWithin } from "#engine/semantics/places/globs.ts";

/** Equal values, or two paths of which one lies within the other. */
export function overlaps(a: string, b: string): boolean {
  return a === b || (a[0] === "/" && b[0] === "/" && (isWithin(a, b) || isWithin(b, a)));
}

/** Deeper folders are passed over, so that a path of any length costs little. */
const MOST_FOLDERS = 32;

/** The path, then each folder above it, short of the root. */
export function upwardFrom(path: string): string[] {
  const folders: string[] = [];
  let end = path[0] === "/" ? path.indexOf("/", 1) : -1;
  for (; end > 0 && folders.length < MOST_FOLDERS; end = path.indexOf("/", end + 1)) folders.push(path.slice(0, end));
  return [path, ...folders.reverse()];
}
