import type { Params } from "./call.ts";

export interface Argument {
  /** The dotted path, as a span names it. */
  param: string;
  text: string;
}

/** The scalar values at a dotted path. Lists on the way are searched through, and `*` is any key. */
export function argumentsAt(params: Params, path: string): Argument[] {
  const plain = params[path];
  if (typeof plain === "string" && plain !== "" && path !== "*" && !path.includes("."))
    return [{ param: path, text: plain }];
  const found: Argument[] = [];
  collect(params, path.split("."), 0, "", found);
  return found;
}

function collect(value: unknown, keys: string[], depth: number, param: string, found: Argument[]): void {
  if (value === null || value === undefined || value === "") return;
  const key = keys[depth];
  if (typeof value !== "object") {
    if (key === undefined) found.push({ param, text: String(value) });
    return;
  }
  const isList = Array.isArray(value);
  const names = isList || key === undefined || key === "*" ? Object.keys(value) : [key];
  for (const name of names) {
    if (!Object.hasOwn(value, name)) continue;
    collect((value as Params)[name], keys, isList ? depth : depth + 1, param ? `${param}.${name}` : name, found);
  }
}

/** A copy with every string passed through `change`. Parts in which nothing changes are shared. */
export function mapStrings<T>(value: T, change: (text: string, param: string) => string, param = ""): T {
  if (typeof value === "string") return change(value, param) as T;
  if (value === null || typeof value !== "object") return value;
  let copy: Params | undefined;
  for (const key of Object.keys(value)) {
    const item = (value as Params)[key];
    const changed = mapStrings(item, change, param ? `${param}.${key}` : key);
    if (changed === item) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Params;
    copy[key] = changed;
  }
  return (copy ?? value) as T;
}
