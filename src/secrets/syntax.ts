import { matches, type Span } from "./span.ts";

/** What a shell or a URL parser would act on, were it in a secret. */
const SYNTAX = new RegExp(
  [
    /(?:[;|&(`\n]|\$\()\s*(?:[a-z][a-z_.-]+\d{0,2}(?![\w!#%*+@^]))?/, // an operator, and the program after it
    /\s+-[\w-]+|\$\{\w*|[\s)<>{}'"\\]|^#/,
    /\$(?:[A-Za-z_]\w*|$)/,
    /(?:^|\/)(?:\.[\w.]*|[A-Za-z][a-z_.-]{2,})(?=\/)\/?|(?<=\/)(?:\.[\w.]*|[A-Za-z][a-z_.-]{2,})(?:\/|$)/, // a folder or file
    /@(?:[\w-]+\.)+[a-z\d]+\b/, // a host
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const PLAIN = /^[\w+.=:%!*^~,-]*$/;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*([^\s;|&<>()]{1,4096})/g;

/** What one text, read as a script, needs left as it is. */
export class Script {
  readonly #text: string;
  #assigned: Set<string> | undefined;
  #expanded: Set<string> | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** A secret's text with the mask in place of everything but syntax. */
  hide({ start, end }: Span, mask: string): string {
    const secret = this.#text.slice(start, end);
    if (PLAIN.test(secret)) return mask;
    let hidden = "";
    let done = 0;
    for (const { 0: kept, index } of matches(SYNTAX, secret)) {
      const goesOn = index + kept.length === secret.length && /[\w({]/.test(this.#text[end] ?? "");
      if (/^\$\w*$/.test(kept) && !goesOn && !this.#isVariable(kept.slice(1))) continue;
      hidden += (index > done ? mask : "") + kept;
      done = index + kept.length;
    }
    return hidden + (done < secret.length ? mask : "");
  }

  /** Whether a value is given to a variable that the script goes on to use, as in `PASS=etc; cat /$PASS/hosts`. */
  isUsedLater({ start }: Span): boolean {
    const name = /(\w+)=["']?$/.exec(this.#text.slice(Math.max(0, start - 64), start))?.[1];
    if (!name) return false;
    this.#expanded ??= this.#names(/\$\{?!?(\w+)/g);
    return this.#expanded.has(name);
  }

  /** Leaves out spans in a here-document's two delimiters: were only one masked, the commands after it would be text. */
  withoutDelimiters(spans: Span[]): Span[] {
    const text = this.#text;
    if (!text.includes("<<")) return spans;
    const kept = new Set<number>();
    const keep = (start: number, end: number): void => {
      for (let index = start; index < end; index++) kept.add(index);
    };
    const open = new Set<string>();
    for (const { 0: line, index } of matches(/.+/g, text)) {
      if (open.delete(line.trim())) keep(index, index + line.length);
      for (const { 0: whole, 1: word = "", index: column } of matches(HERE_DOCUMENT, line)) {
        open.add(word.replace(/\$?['"]|\\/g, ""));
        keep(index + column, index + column + whole.length);
      }
    }
    return spans.filter(({ start, end }) => !kept.has(start) && !kept.has(end - 1));
  }

  #isVariable(name: string): boolean {
    this.#assigned ??= this.#names(/\b(\w+)=|\b(?:for|read) (?:-r )?(\w+)/g);
    return /^[A-Z][A-Z_]{2,}\d?$/.test(name) || this.#assigned.has(name);
  }

  #names(pattern: RegExp): Set<string> {
    return new Set(matches(pattern, this.#text).map((match) => match[1] ?? match[2] ?? ""));
  }
}
