import { createHmac } from "node:crypto";
import type { Params } from "#model/call.ts";
import { maskFor } from "#model/mask.ts";
import { findInCredentialFile } from "./credential-file.ts";
import { findEncoded } from "./encoded.ts";
import { KnownSecrets } from "./known.ts";
import { findInArgument, findNamed } from "./named.ts";
import { flatten, outermost } from "./overlaps.ts";
import { findPositional } from "./positional.ts";
import { findShapes } from "./shapes.ts";
import type { Span } from "./span.ts";
import { STRENGTH, strengthOf } from "./strength.ts";
import { Script } from "./syntax.ts";

/** How many encodings, one inside the other, are looked through. */
const LAYERS = 2;
const MOST_FRESH = 4096;
const SMALLEST_PIN = 1000;
/** A shorter key is an argument's name, which a planted secret must not hide. */
const SHORTEST_KEY = 12;

/** Replaces secrets with keyed fingerprints, so that one secret can be followed without being kept. */
export class Masker {
  readonly #key: Uint8Array;
  readonly #known: KnownSecrets;
  #fresh: string[] = [];
  /** Counts the secrets that were new when they were met. */
  #discoveries = 0;

  constructor(key: Uint8Array) {
    this.#key = key;
    this.#known = new KnownSecrets((value) => this.fingerprint(value));
  }

  fingerprint(value: string): string {
    return createHmac("sha256", this.#key).update(value).digest("hex").slice(0, 12);
  }

  /** `name` is the argument that holds the text; a telling name makes all of it a secret. */
  mask(text: string, name = ""): string {
    const spans = this.#find(text, name, LAYERS);
    if (spans.length === 0) return text;
    const script = new Script(text);
    const hidden = spans.filter((span) => !(script.isUsedLater(span) && strengthOf(span.value) <= STRENGTH.word));
    const masks = new Map<string, string>();
    let masked = "";
    let done = 0;
    for (const span of flatten(script.withoutDelimiters(hidden), text)) {
      const mask = masks.getOrInsertComputed(span.value, (value) => maskFor(this.fingerprint(value)));
      masked += text.slice(done, span.start) + script.hide(span, mask);
      done = span.end;
    }
    return masked + text.slice(done);
  }

  /** Masks a call's arguments, keys and numbers included, also where only a later one shows a value to be a secret. */
  maskAll<T>(value: T): T {
    const before = this.#discoveries;
    const masked = this.#maskTree(value, "");
    return (this.#discoveries === before ? masked : this.#maskTree(value, "")) as T;
  }

  /** Takes the values in a credential file's text as secrets from now on, and returns their memos. */
  learn(text: string): string[] {
    const spans = recognise(text, "");
    findInCredentialFile(text, spans);
    const plain = outermost(spans);
    findEncoded(text, (decoded) => recognise(decoded, ""), plain);
    const values = new Set(plain.map(({ value }) => value));
    return [...values].flatMap((value) => this.#note(value, true) ?? []);
  }

  /** Knows again what an earlier process learned. A memo starts with the secret's fingerprint. */
  remember(memos: Iterable<string>): void {
    for (const memo of memos) this.#known.restore(memo);
  }

  /** The memo of every secret known. */
  memos(): string[] {
    return this.#known.memos();
  }

  /** The memos that are new since the last call. */
  takeFresh(): string[] {
    const fresh = this.#fresh;
    this.#fresh = [];
    return fresh;
  }

  /** Parts in which nothing changes are shared. A list's items go by the list's name. */
  #maskTree(value: unknown, name: string): unknown {
    if (typeof value === "string") return this.mask(value, name);
    if (typeof value === "number" && value >= SMALLEST_PIN) {
      const masked = this.mask(String(value), name);
      return masked === String(value) ? value : masked;
    }
    if (value === null || typeof value !== "object") return value;
    const isList = Array.isArray(value);
    const keys = Object.keys(value);
    let entries: [string, unknown][] | undefined;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index] as string;
      const item = (value as Params)[key];
      const maskedKey = key.length >= SHORTEST_KEY ? this.mask(key) : key;
      const masked = this.#maskTree(item, isList ? name : key);
      if (maskedKey === key && masked === item) continue;
      entries ??= Object.entries(value);
      entries[index] = [maskedKey, masked];
    }
    if (!entries) return value;
    return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  #find(text: string, name: string, layers: number): Span[] {
    let spans: Span[] = [];
    this.#known.find(text, spans);
    const recognised = recognise(text, name);
    if (recognised.length > 0) {
      const before = this.#discoveries;
      const unknown = outermost(recognised, spans);
      for (const value of new Set(unknown.map((span) => span.value))) {
        if (strengthOf(value) >= STRENGTH.password) this.#note(value, false);
      }
      spans = unknown.concat(spans);
      // What was just recognised may stand elsewhere in the text with no name beside it.
      if (this.#discoveries > before) this.#known.find(text, spans);
    }
    if (layers > 0) findEncoded(text, (decoded) => this.#find(decoded, "", layers - 1), spans);
    return spans;
  }

  #note(value: string, fromFile: boolean): string | undefined {
    const { memo, fresh } = this.#known.add(value, fromFile) ?? {};
    if (memo && fresh) {
      this.#discoveries++;
      if (this.#fresh.length < MOST_FRESH) this.#fresh.push(memo);
    }
    return memo;
  }
}

/** The secrets that a text gives away by itself. */
function recognise(text: string, name: string): Span[] {
  const spans: Span[] = [];
  if (name) findInArgument(text, name, spans);
  if (text.length < 8) return spans;
  findShapes(text, spans);
  findNamed(text, spans);
  findPositional(text, spans);
  return spans;
}
