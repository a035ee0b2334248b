import * as v from "valibot";
import { type Fault, MOST_FAULTS, type Path, quoted, unknownName } from "./fault.ts";

type Issue = v.BaseIssue<unknown>;

/** The parts of valibot's schemas that lead to others. */
interface Shape {
  type: string;
  entries?: Record<string, Shape>;
  wrapped?: Shape;
  item?: Shape;
  value?: Shape;
  options?: (Shape | string)[];
  getter?: (input: unknown) => Shape;
}

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  Array: "a list",
  Object: "names with values",
};

/** What is wrong with a value, in words for the person who typed it. */
export function schemaFaults(schema: v.GenericSchema, value: unknown): Fault[] {
  const lists = strayLists(value, [], alternativesOf(schema as Shape))
    .take(MOST_FAULTS)
    .toArray();
  if (lists.length > 0) return lists;
  // An empty message tells valibot's wording from one that a schema gives.
  const { issues = [] } = v.safeParse(schema, value, { message: "" });
  const leaves = issues.flatMap((issue) => leavesOf(issue, []));
  // A mistyped key is also a missing one, which need not be said twice.
  const parentOf = (path: Path): string => path.slice(0, -1).join(".");
  const mistyped = new Set(leaves.filter(({ issue }) => isUnknownKey(issue)).map(({ path }) => parentOf(path)));
  return leaves
    .filter(({ issue, path }) => issue.input !== undefined || !mistyped.has(parentOf(path)))
    .slice(0, MOST_FAULTS)
    .map(({ issue, path }) => ({
      path,
      message: describe(issue, path, shapesAt(schema as Shape, path.slice(0, -1)), schema as Shape),
    }));
}

/** Valibot takes a list for an object, so that `when: []` would pass, and match everything. */
function* strayLists(value: unknown, path: Path, shapes: Shape[]): Generator<Fault> {
  if (value === null || typeof value !== "object" || shapes.length === 0) return;
  const isList = Array.isArray(value);
  if (isList && shapes.every(({ type }) => type.endsWith("object") || type === "record")) {
    yield { path, message: `${subjectOf(path)} must be ${TYPE_WORDS.Object}, not a list.` };
    return;
  }
  for (const [name, item] of Object.entries(value)) {
    const key = isList ? Number(name) : name;
    yield* strayLists(item, [...path, key], shapesUnder(shapes, key));
  }
}

function subjectOf(path: Path): string {
  const key = path.findLast((step) => typeof step === "string");
  return key === undefined ? "The file" : quoted(key);
}

/** Of a union's alternatives, the one that the value got furthest into is the one that was meant. */
function leavesOf(issue: Issue, parent: Path): { issue: Issue; path: Path }[] {
  const path = [...parent, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  const isList = Array.isArray(issue.input);
  const deeper = issue.issues?.filter((inner) => inner.path && isList === (inner.path[0].type === "array")) ?? [];
  return deeper.length > 0 ? deeper.flatMap((inner) => leavesOf(inner, path)) : [{ issue, path }];
}

function isUnknownKey({ expected }: Issue): boolean {
  return expected === "never";
}

function describe(issue: Issue, path: Path, parents: Shape[], root: Shape): string {
  const { input, message, expected } = issue;
  const key = path.findLast((step) => typeof step === "string");
  const subject = subjectOf(path);
  if (isUnknownKey(issue))
    return unknownName(
      "key",
      String(key),
      parents.flatMap(({ entries }) => Object.keys(entries ?? {})),
    );
  if (input === undefined) return `${subject} is missing.`;
  if (message) return /^[a-z]/.test(message) ? `${subject} ${message}.` : message;
  if (key === "version" && typeof input === "number")
    return `This release reads version ${expected}. Upgrade openclaw-guard, or change "version".`;

  const choices = shapesAt(root, path).flatMap(({ type, options }) =>
    type === "picklist" ? (options as string[]) : [],
  );
  if (choices.length > 0 && typeof input === "string") return unknownName(String(key), input, choices);
  if (issue.kind === "validation")
    return `${subject} must have ${issue.type.replaceAll("_", " ")} ${expected ?? ""}`.trim().concat(".");
  const wanted = [...new Set((expected ?? "").replace(/[()]/g, "").split(" | "))].map(
    (type) => TYPE_WORDS[type] ?? type,
  );
  if (input === null) return `${subject} has no value. Give it ${wanted.join(" or ")}, or remove it.`;
  const needsQuotes = wanted.includes("text") && typeof input !== "object";
  return `${subject} must be ${wanted.join(" or ")}.${needsQuotes ? " Put the value in quotes." : ""}`;
}

/** Every schema that a value at this path may be held to. */
function shapesAt(root: Shape, path: Path): Shape[] {
  return path.reduce(shapesUnder, alternativesOf(root));
}

function shapesUnder(shapes: Shape[], key: Path[number]): Shape[] {
  return shapes.flatMap(({ entries, item, value }) => {
    const named = entries && Object.hasOwn(entries, key) ? entries[key] : value;
    const next = typeof key === "number" ? item : named;
    return next ? alternativesOf(next) : [];
  });
}

function alternativesOf(shape: Shape): Shape[] {
  const inner = shape.wrapped ?? shape.getter?.(undefined);
  if (inner) return alternativesOf(inner);
  return shape.type === "union" || shape.type === "variant"
    ? (shape.options as Shape[]).flatMap(alternativesOf)
    : [shape];
}
