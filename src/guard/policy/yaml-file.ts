import type * as v from "valibot";
import type { Document, Node } from "yaml";
import { yaml } from "#guard/lazy-yaml.ts";
import type { Problem } from "#model/api.ts";
import { type Fault, MOST_FAULTS, type Path, quoted } from "./fault.ts";
import { schemaFaults } from "./schema-faults.ts";

export const YAML_LIMITS = {
  bytes: 128_000,
  aliases: 500,
  /** Characters, with every alias written out. */
  expanded: 1_000_000,
  depth: 40,
} as const;

export interface YamlFile<T> {
  /** Absent when there are problems. */
  value?: T;
  problems: Problem[];
  /** Gives a fault that is found later its file and line. */
  locate(fault: Fault): Problem;
}

/** Keys that hold sentences, where typographic marks are meant. */
const PROSE = new Set<unknown>(["reason", "rationale", "says", "title", "en", "zh", "prompt", "result"]);
/** Keys that JavaScript objects have already, and that valibot drops without a word. */
const RESERVED = new Set<unknown>(["__proto__", "constructor", "prototype"]);

const ADVICE: Record<string, string> = {
  TAB_AS_INDENT: "This line is indented with a tab. YAML needs spaces.",
  MULTIPLE_DOCS: 'A file holds one document. Remove the "---" line, or move what follows to a file of its own.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here, and put text that holds ": " in quotes.',
};

/** Reads text that a person wrote, and holds it to a schema. It never throws, and its time is bounded. */
export function parseYaml<T>(file: string, saved: string, schema: v.GenericSchema<T>): YamlFile<T> {
  if (Buffer.byteLength(saved) > YAML_LIMITS.bytes) return refused(file, TOO_LARGE);
  // The library takes a lone CR for text, so that a first comment would swallow the whole file.
  const text = saved.replace(/\r\n?/g, "\n");
  const { LineCounter, parseDocument } = yaml();
  const lines = new LineCounter();
  const at = (offset: number, message: string): Problem => ({ file, line: lines.linePos(offset).line || 1, message });
  try {
    // The library's own check for repeated keys takes quadratic time.
    const document = parseDocument(text, {
      lineCounter: lines,
      prettyErrors: false,
      uniqueKeys: false,
      merge: true,
      stringKeys: true,
    });
    const locate = ({ path, message }: Fault): Problem => at(offsetOf(document, path), message);
    const failed = (problems: Problem[]): YamlFile<T> => ({ problems: problems.slice(0, MOST_FAULTS), locate });

    const lookalike = /^[ -]*[\u00a0\u2000-\u200b\u3000]|^[ -]*[\w.]+(?:：|:[\u00a0\u3000])/m.exec(text);
    const [error] = [...document.errors, ...document.warnings];
    const slips = error
      ? [[error.pos[0], ADVICE[error.code] ?? `This is not valid YAML: ${error.message.slice(0, 200)}.`] as const]
      : slipsIn(document);
    const value =
      slips.length > 0 ? undefined : withoutEmptySections(document.toJS({ maxAliasCount: YAML_LIMITS.aliases }));
    if (!fits(value)) return failed([at(0, TOO_EXPANDED)]);
    const problems =
      slips.length > 0
        ? slips.map(([offset, message]) => at(offset, message))
        : schemaFaults(schema, value).map(locate);
    if (problems.length === 0) return { value: value as T, problems, locate };
    return failed(lookalike ? [at(lookalike.index, LOOKALIKE)] : problems);
  } catch (error) {
    return refused(
      file,
      error instanceof RangeError || error instanceof ReferenceError
        ? TOO_EXPANDED
        : `This is not valid YAML: ${(error as Error).message}.`,
    );
  }
}

export const TOO_LARGE = `The file is larger than ${YAML_LIMITS.bytes / 1000} kB. Split it, or shorten it.`;
const TOO_EXPANDED = "The file's aliases or nesting expand past the limit. Write the values out plainly.";
const LOOKALIKE = "This line has a no-break or full-width space or colon. Type a plain one in its place.";

export function refused(file: string, message: string): YamlFile<never> {
  return { problems: [{ file, message }], locate: (fault) => ({ file, message: fault.message }) };
}

/** What is valid YAML, or nearly, and still not what its writer meant. */
function slipsIn(document: Document): [offset: number, message: string][] {
  const { isScalar, visit } = yaml();
  const slips: [number, string][] = [];
  const note = (node: unknown, message: string): void => void slips.push([(node as Node).range?.[0] ?? 0, message]);
  const anchors = new Set<string | undefined>();
  let aliases = 0;
  visit(document, {
    Alias(_, alias) {
      if (++aliases === YAML_LIMITS.aliases) note(alias, TOO_EXPANDED);
      if (!anchors.has(alias.source))
        note(alias, `YAML reads ${quoted(`*${alias.source}`)} as an alias. Put it in quotes.`);
    },
    Seq: (_, list) => void anchors.add(list.anchor),
    Map(_, map) {
      anchors.add(map.anchor);
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) note(key, `${quoted(key.value)} appears twice. Join the two.`);
        if (RESERVED.has(key.value)) note(key, `${quoted(key.value)} cannot be used as a name.`);
        seen.add(key.value);
      }
    },
    Scalar(_, scalar, parents) {
      anchors.add(scalar.anchor);
      if (scalar.type !== "PLAIN" || !/^[“”‘’„]/.test(String(scalar.value))) return;
      const { key } = parents.at(-1) as { key?: { value?: unknown } };
      if (!PROSE.has(key?.value)) note(scalar, `${scalar.value} has curly quotes. Type straight ones.`.slice(-200));
    },
  });
  return slips;
}

/** A heading with every entry under it commented out is no fault, and nor is an empty file. */
function withoutEmptySections(value: unknown): unknown {
  if (typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value ?? {}).filter(([, section]) => section !== null));
}

/** Aliases share their values, so a small file can hold a vast or endless tree. This stops at the limits. */
function fits(root: unknown): boolean {
  let room: number = YAML_LIMITS.expanded;
  const measure = (value: unknown, depth: number): boolean => {
    room -= typeof value === "string" ? value.length + 1 : 1;
    if (room < 0 || depth > YAML_LIMITS.depth) return false;
    if (value === null || typeof value !== "object") return true;
    const parts = Array.isArray(value) ? value : Object.entries(value).flat();
    return parts.every((part) => measure(part, depth + 1));
  };
  return measure(root, 0);
}

/** Where the last key or item of the path that exists begins. */
function offsetOf(document: Document, path: Path): number {
  const { isMap, isNode, isScalar, isSeq } = yaml();
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const start = isSeq(node) ? node.items[step as number] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}
