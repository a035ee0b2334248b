import type { Span } from "#model/trace.ts";

/**
 * Text as far as it can be known without running anything: a word, a variable, a command's output or a file's content.
 * `‹label›` in it stands for text that could be anything, as a secret's mask does. `«label»` stands for a plain name,
 * such as a date, which can be neither an option nor a way out of its folder.
 */
export interface Value {
  text: string;
  /** The text is a pattern, or one of the paths that match it. */
  glob?: boolean | undefined;
  /** The sources of the data, as in `Effect.from`. */
  from?: string[] | undefined;
  /** Effect tags that travel with it, and `socket` (read from a connection) and `shell` (an open shell's output). */
  tags?: string[] | undefined;
  /** The file whose whole content this is. */
  file?: string | undefined;
  span?: Span | undefined;
}

const tidy = (label: string): string => label.slice(0, 40).replace(/[^\w.-]/g, "");

export const anyText = (label: string): string => `‹${tidy(label)}›`;
export const anyName = (label: string): string => `«${tidy(label)}»`;
export const isKnown = (text: string): boolean => !text.includes("‹");
export const isOpaque = (text: string): boolean => /^\s*‹[^›]*›\s*$/.test(text);
export const hasTag = (value: Value | undefined, tag: string): boolean => value?.tags?.includes(tag) ?? false;

export function union(first: string[] | undefined, second: string[] | undefined): string[] | undefined {
  if (!second?.length || first === second) return first;
  return first?.length ? [...new Set([...first, ...second])] : second;
}

/** Text that is made from other values, and so carries their sources and tags. */
export function derive(text: string, parts: readonly (Value | undefined)[]): Value {
  const value: Value = { text, glob: undefined, from: undefined, tags: undefined, file: undefined, span: undefined };
  for (const part of parts) {
    value.from = union(value.from, part?.from);
    value.tags = union(value.tags, part?.tags);
  }
  return value;
}

export function concat(parts: readonly Value[], separator = ""): Value {
  const [first] = parts;
  if (first && parts.length === 1) return first;
  const value = derive(parts.map((part) => part.text).join(separator), parts);
  value.glob = parts.some((part) => part.glob);
  const last = parts.at(-1)?.span;
  value.span = first?.span && last && last.end > first.span.start ? { ...first.span, end: last.end } : first?.span;
  return value;
}

export function withTags(value: Value, tags: string[] | undefined): Value {
  return tags?.length ? { ...value, tags: union(value.tags, tags) } : value;
}

export function split(value: Value, separator: string | RegExp): Value[] {
  return value.text.split(separator).flatMap((text) => (text ? [{ ...value, text }] : []));
}

/** Literal Base64 or hexadecimal text is decoded, so that what it hides can be judged. */
export function decode(value: Value): Value {
  const digits = value.text.replace(/\s/g, "");
  const encoding = /^(?:[\da-f]{2})+$/i.test(digits) ? "hex" : /^[\w+/-]+=*$/.test(digits) && "base64";
  const text = encoding ? Buffer.from(digits, encoding).toString() : "\ufffd";
  return derive(text.includes("\ufffd") ? anyText("decoded") : text, [value, { text, tags: ["decoded"] }]);
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "", "\\": "\\", '"': '"', "'": "'" };

/** Reads the backslash escapes that `printf`, Python and JavaScript share. */
export function readEscapes(text: string): string {
  return text.replace(/\\(?:x([\da-f]{1,2})|u([\da-f]{4})|(0?[0-7]{1,3})|(.))/gis, (whole, byte, unit, octal, char) => {
    if (char) return ESCAPES[char] ?? whole;
    return String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? unit, 16));
  });
}
