import { closestMatch } from "leven";
import type { Setting } from "./setting.ts";
import table from "./shapes.json" with { type: "json" };
import type { ConfigProblem } from "./tree.ts";

/** What may stand at one key. Numbers name other shapes in `shapes.json`, which is derived from OpenClaw's schema. */
export interface Shape {
  /** JSON Schema's names, joined by `|`. */
  type?: string;
  values?: unknown[];
  any?: number[];
  keys?: Record<string, number>;
  /** No key but `keys` is allowed. */
  closed?: boolean;
  /** Of each item, or each member that `keys` does not name. */
  each?: number;
  required?: string[];
  min?: number;
  above?: number;
  max?: number;
}

const SHAPES = table.shapes as Shape[];

/** The OpenClaw whose keys and values are known. */
export const KNOWN_VERSION: string = table.openclaw;

export function problemAt({ file, line, key }: Setting, code: ConfigProblem["code"], message: string): ConfigProblem {
  return { code, file, line, key, message };
}

/** The shape at a path, where `*` stands for any member. */
export function shapeAt(...path: string[]): Shape {
  return path.reduce((shape, key) => shapeOf(shape.keys?.[key] ?? shape.each), shapeOf(table.root));
}

function shapeOf(number = 0): Shape {
  return SHAPES[number] ?? {};
}

/** How `setting` departs from `shape`. No message repeats a value, which may be a secret. */
export function misfits(setting: Setting, shape: Shape): ConfigProblem[] {
  if (shape.any) {
    const options = shape.any.map(shapeOf);
    const fitting = options.filter((option) => fitsType(setting, option));
    const attempts = (fitting.length > 0 ? fitting : options).map((option) => misfits(setting, option));
    return attempts.reduce((best, attempt) => (attempt.length < best.length ? attempt : best));
  }
  const refuse = (expected: string): ConfigProblem[] => [problemAt(setting, "value", `It must be ${expected}.`)];
  if (!fitsType(setting, shape)) return refuse(`of type ${shape.type?.replaceAll("|", " or ")}`);
  if (shape.values) {
    const unseen = setting.kind === "string" && setting.unseen.length > 0;
    return unseen || shape.values.includes(setting.value) ? [] : refuse(`one of: ${shape.values.join(", ")}`);
  }
  if (setting.kind === "number") {
    const { min = -Infinity, above = -Infinity, max = Infinity } = shape;
    const number = Number(setting.value);
    if (number < min) return refuse(`at least ${min}`);
    if (number <= above) return refuse(`above ${above}`);
    if (number > max) return refuse(`at most ${max}`);
  }
  const missing = (shape.required ?? []).filter((key) => !setting.at(key).written);
  return [
    ...missing.map((key) => problemAt(setting.at(key), "value", "It is required.")),
    ...setting.children.flatMap((child) => memberMisfits(child, shape)),
  ];
}

function memberMisfits(member: Setting, { keys = {}, closed, each }: Shape): ConfigProblem[] {
  if (Object.hasOwn(keys, member.name)) return misfits(member, shapeOf(keys[member.name]));
  if (!closed) return each ? misfits(member, shapeOf(each)) : [];
  const meant = closestMatch(member.name, Object.keys(keys), { maxDistance: 2 });
  return [problemAt(member, "key", `OpenClaw knows no such key here.${meant ? ` Did you mean ${meant}?` : ""}`)];
}

function fitsType(setting: Setting, { type }: Shape): boolean {
  const fits = (name: string): boolean =>
    name === setting.kind || (name === "integer" && setting.kind === "number" && Number.isInteger(setting.value));
  return type?.split("|").some(fits) ?? true;
}
