import { parse, tokenize, type ValueNode } from "@humanwhocodes/momoa";
import JSON5 from "json5";

const MAX_NESTING = 64;

export interface Place {
  file: string;
  line: number;
}

type Scalar = string | number | boolean | null;

/** A JSON5 value that remembers where each part of it was written. */
export interface Tree extends Place {
  content: Scalar | Tree[] | Map<string, Tree>;
  /** A string before its `${VAR}`s were replaced. */
  template?: string;
  variables?: string[];
  /** Those of `variables` that have no value here. */
  unseen?: string[];
}

/** Why OpenClaw would refuse a config. */
export interface ConfigProblem extends Place {
  code: "unreadable" | "syntax" | "include" | "key" | "value";
  /** The key, as OpenClaw spells it. */
  key?: string;
  message: string;
}

export class ConfigFault extends Error {
  readonly problem: ConfigProblem;

  constructor(code: ConfigProblem["code"], { file, line }: Place, message: string) {
    super(message);
    this.problem = { code, file, line, message };
  }
}

/** OpenClaw's own parser says what is valid. It keeps no places, so a second, laxer one supplies them. */
export function parseTree(text: string, file: string): Tree {
  try {
    JSON5.parse(text);
    return toTree(parse(quoteKeywordKeys(text), { mode: "json5" }).body, file, 0);
  } catch (error) {
    const { message, lineNumber = 1 } = error as Error & { lineNumber?: number };
    const place = { file, line: lineNumber };
    if (error instanceof RangeError) throw new ConfigFault("syntax", place, "It is nested too deeply.");
    const hint = text.includes("\0") ? " Save the file as UTF-8." : "";
    throw new ConfigFault("syntax", place, `This is not JSON5: ${message.replace("JSON5: ", "")}.${hint}`);
  }
}

/** JSON5 takes `null`, `true` and `false` as keys, which the second parser does not. */
function quoteKeywordKeys(text: string): string {
  const tokens = tokenize(text, { mode: "json5" }).filter(({ type }) => !type.endsWith("Comment"));
  const cuts = tokens
    .filter(({ type }, at) => (type === "Null" || type === "Boolean") && tokens[at + 1]?.type === "Colon")
    .flatMap(({ loc }) => [loc.start.offset, loc.end.offset]);
  return [0, ...cuts].map((start, at) => text.slice(start, cuts[at])).join('"');
}

function toTree(node: ValueNode, file: string, depth: number, line: number = node.loc.start.line): Tree {
  if (depth > MAX_NESTING) throw new RangeError();
  return { file, line, content: contentOf(node, file, depth + 1) };
}

function contentOf(node: ValueNode, file: string, depth: number): Tree["content"] {
  switch (node.type) {
    case "Object":
      // A Map keeps the last of two equal keys, as OpenClaw does, and gives `__proto__` no meaning.
      return new Map(
        node.members.map(({ name, value }) => [
          name.type === "String" ? name.value : name.name,
          toTree(value, file, depth, name.loc.start.line),
        ]),
      );
    case "Array":
      return node.elements.map(({ value }) => toTree(value, file, depth));
    case "Null":
      return null;
    case "NaN":
    case "Infinity":
      return Number(node.sign + node.type);
    default:
      return node.value;
  }
}

/** The plain value. */
export function plain({ content }: Tree): unknown {
  if (content instanceof Map) return Object.fromEntries(content.entries().map(([key, child]) => [key, plain(child)]));
  return Array.isArray(content) ? content.map(plain) : content;
}

/** A copy whose direct children have gone through `change`. */
export function mapChildren(tree: Tree, change: (child: Tree) => Tree): Tree {
  const { content } = tree;
  if (content instanceof Map) {
    return { ...tree, content: new Map(content.entries().map(([key, child]) => [key, change(child)])) };
  }
  return Array.isArray(content) ? { ...tree, content: content.map((child) => change(child)) } : tree;
}
