import { isWithin } from "#engine/semantics/places/globs.ts";

/** Equal values, or two paths of which one lies within the other. */
export function overlaps(a: string, b: string): boolean {
  return a === b || (a[0] === "/" && b[0] === "/" && (isWithin(a, b) || isWithin(b, a)));
}

/** The path, then each folder above it, short of the root. */
export function upwardFrom(path: string): string[] {
  const paths = [path];
  if (path[0] !== "/") return paths;
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) paths.push(path.slice(0, end));
  return paths;
}
