import { readEscapes } from "#engine/semantics/value.ts";
import { readDeclaration } from "./declarations.ts";
import type { Program } from "./program.ts";
import { formatted, joined, joinedPath, madeFrom, named, type Thing, UNKNOWN, UNKNOWN_TEXT } from "./things.ts";
import { comprehensionsIn, type Token, tokenise } from "./tokens.ts";

const END: Token = { kind: "mark", text: "", pos: 0, end: 0 };
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const MEMBER_MARKS = new Set([".", "?.", "::", "->"]);
const SLOTS: Record<string, RegExp> = { python: /\{\{|\{([^{}]+)\}/g, javascript: /\$\{((?:[^{}]|\{[^{}]*\})+)\}/g };
const OTHER_SLOTS = /#\{([^{}]+)\}|(\$ENV\{\w+\}|\$\w+)/g;
const LONGEST_LIST = 256;
const LONGEST_TARGET = 40;

const startsNothing = ({ kind, text }: Token): boolean => kind === "line" || (kind === "mark" && !CLOSERS[text]);

/**
 * Reads code from start to end without a grammar: it follows names, strings, brackets and assignments, and passes
 * over all else. That finds every call with what is known of its arguments, in any of the languages, in linear time.
 */
export class Reader {
  readonly program: Program;
  readonly #tokens: Token[];
  /** For code inside a string, the string. */
  readonly #holder: Token | undefined;
  readonly #comprehensions: Map<number, number> | undefined;
  /** Where each loop head that was read ahead of its place ends. */
  readonly #readAhead = new Map<number, number>();
  #at = 0;

  constructor(code: string, program: Program, holder?: Token) {
    this.program = program;
    this.#tokens = tokenise(code, program.language);
    this.#holder = holder;
    this.#comprehensions =
      program.language === "python" && code.includes("for") ? comprehensionsIn(this.#tokens) : undefined;
    program.scope.analysis.spend(this.#tokens.length >> 3);
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#at + ahead] ?? END;
  }

  next(): Token {
    return this.#tokens[this.#at++] ?? END;
  }

  accept(text: string): boolean {
    if (this.peek().text !== text) return false;
    this.#at++;
    return true;
  }

  /** Reads up to `closer`, and gives the values that stood between commas. */
  sequence(closer = ""): Thing {
    const { program } = this;
    const items: Thing[] = [];
    let keys: Map<string, Thing> | undefined;
    let isFirst = true;
    for (let token = this.peek(); token !== END && !this.accept(closer); token = this.peek()) {
      if (startsNothing(token)) {
        if (token.kind === "line" && !closer && this.peek(1).kind !== "line") program.dedent(token.text.length - 1);
        isFirst ||= token.text === ",";
        this.#at++;
        continue;
      }
      const skipTo = token.text === "for" && this.#readAhead.get(this.#at);
      if (skipTo) this.#at = skipTo;
      if (skipTo || (token.kind === "name" && readDeclaration(this))) continue;
      const start = this.#at;
      const value = this.expression();
      const mark = this.peek().text;
      if (mark === "=" || mark === "+=" || (mark === ":" && closer === "}" && this.#at === start + 1)) {
        const name =
          token.kind === "string" ? value.text : this.#at === start + 1 ? token.text : this.#sourceFrom(start);
        this.#at++;
        const assigned = mark === "+=" ? sum(value, this.expression()) : this.expression();
        keys ??= new Map();
        keys.set(name, assigned);
        if (mark !== ":" && !(closer === ")" && program.language === "python")) program.assign(name, assigned, value);
      } else if (mark === "as" && this.peek(1).kind === "name") {
        this.#at++;
        program.assign(this.next().text, value);
      } else if (closer && !isFirst) items.push(madeFrom([items.pop(), value]));
      else items.push(value);
      isFirst = false;
    }
    const carried = closer ? madeFrom(keys ? [...items, ...keys.values()] : items) : UNKNOWN;
    return { text: UNKNOWN_TEXT, from: carried.from, tags: carried.tags, items, keys };
  }

  expression(): Thing {
    let value = this.#term();
    for (let mark = this.peek().text; ; mark = this.peek().text) {
      const adds = mark === "+" || (mark === "." && this.program.isCoarse);
      if (!adds && mark !== "/" && mark !== "%") return value;
      this.#at++;
      while (this.peek().kind === "line") this.#at++;
      const right = this.#term();
      if (adds) value = sum(value, right);
      else if (value.text === UNKNOWN_TEXT && right.text === UNKNOWN_TEXT) value = madeFrom([value, right]);
      else value = mark === "/" ? joinedPath([value, right]) : formatted(value, right.items ?? [right]);
    }
  }

  /** Reads what follows an opening bracket. */
  group(opener: string): Thing {
    return this.program.scope.analysis.nested(() => {
      // A comprehension uses its variable before it names it.
      const start = this.#at;
      const loop = this.#comprehensions?.get(start - 1);
      if (loop) {
        this.#at = loop;
        if (readDeclaration(this)) this.#readAhead.set(loop, this.#at);
        this.#at = start;
      }
      return this.sequence(CLOSERS[opener]);
    });
  }

  #sourceFrom(start: number): string {
    const tokens = this.#tokens.slice(start, Math.min(this.#at, start + LONGEST_TARGET));
    return tokens.map(({ text }) => text).join("");
  }

  #term(): Thing {
    const { program } = this;
    while (this.accept("await") || this.accept("new"));
    const first = this.peek();
    let value = this.#atom();
    for (;;) {
      if (this.peek().kind === "line" && this.peek(1).text === ".") this.#at++;
      const { text, kind } = this.peek();
      const isMember = MEMBER_MARKS.has(text) || (text === ":" && program.language === "lua");
      if (isMember && this.peek(1).kind === "name" && this.peek(1).text[0] !== "$") {
        this.#at++;
        value = program.member(value, this.next().text);
      } else if (text === "(") {
        this.#at++;
        value = this.#call(value, this.group(text), first);
      } else if (text === "[" || (text === "{" && value.name === "$ENV")) {
        this.#at++;
        value = program.index(value, this.group(text).items?.[0] ?? UNKNOWN);
      } else if (program.isCoarse && (kind === "string" || kind === "name") && program.isFunction(value)) {
        // Perl and Ruby need no brackets around arguments.
        const items: Thing[] = [];
        do items.push(program.scope.analysis.nested(() => this.expression()));
        while (this.accept(","));
        value = this.#call(value, { text: UNKNOWN_TEXT, items }, first);
      } else return value;
    }
  }

  #call(callee: Thing, args: Thing, first: Token): Thing {
    return this.program.call(callee, args, this.#holder ?? { pos: first.pos, end: this.peek(-1).end || first.end });
  }

  #atom(): Thing {
    const token = this.peek();
    if (startsNothing(token)) return UNKNOWN;
    this.#at++;
    if (token.kind === "name") return this.program.lookUp(token.text);
    if (token.kind === "literal") return { text: token.text };
    if (token.kind === "mark") {
      const group = this.group(token.text);
      return token.text === "(" && group.items?.length === 1 ? (group.items[0] ?? group) : group;
    }
    const parts = [this.#string(token)];
    while (this.peek().kind === "string") parts.push(this.#string(this.next()));
    return parts.length === 1 ? (parts[0] as Thing) : joined(parts);
  }

  #string(token: Token): Thing {
    const { program } = this;
    const [opening = "", prefix = "", quote = ""] = /^([a-z%]*)("""|'''|.)/is.exec(token.text) ?? [];
    const body = token.text.slice(opening.length, -quote.length);
    const plain = (text: string): Thing => ({
      text: text.includes("\\") && !/r/i.test(prefix) ? readEscapes(text) : text,
    });
    const hasSlots = program.isCoarse ? quote !== "'" : quote === "`" || /[ft]/i.test(prefix);
    if (!hasSlots) return plain(body);

    const parts: Thing[] = [];
    let end = 0;
    for (const slot of body.matchAll(SLOTS[program.language] ?? OTHER_SLOTS)) {
      const code = slot[1] ?? slot[2];
      if (!code) continue;
      const read = (): Thing => new Reader(code, program, this.#holder ?? token).sequence().items?.[0] ?? UNKNOWN;
      parts.push(
        plain(body.slice(end, slot.index)),
        /^\w+$/.test(code) ? program.lookUp(code) : program.scope.analysis.nested(read),
      );
      end = slot.index + slot[0].length;
    }
    const text = joined([...parts, plain(body.slice(end))]);
    const isCommand = program.isCoarse && (quote === "`" || prefix.endsWith("x"));
    return isCommand ? this.#call(named("system"), { text: UNKNOWN_TEXT, items: [text] }, token) : text;
  }
}

function sum(left: Thing, right: Thing): Thing {
  if (left.items) return { ...left, items: left.items.concat(right.items ?? right).slice(0, LONGEST_LIST) };
  return left.text === UNKNOWN_TEXT && right.text === UNKNOWN_TEXT ? madeFrom([left, right]) : joined([left, right]);
}
