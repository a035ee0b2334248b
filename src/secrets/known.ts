import { type Span, spanAt } from "./span.ts";
import { STRENGTH, strengthOf } from "./strength.ts";

/** A secret is looked for by the hash of its last few characters, and so must have that many. */
const TAIL = 6;
const LONGEST = 4095;
/** Secrets from credential files have room of their own, so that a page full of tokens cannot push them out. */
const ROOM = 2048;
/** These two bound the work that planted secrets can cause. */
const SAME_TAIL = 8;
const MOST_OVERLAPS = 4;

const MEMO = /^([0-9a-f]+)\.(\d+)\.(\d+)\.(\d+)(\.file)?$/;
const NAME_BEFORE =
  /(?:pass|pw|secret|token|key|auth|credential)[\w-]*["']?[ \t]*[=: ][ \t]*["']?$|:[^\s:]+:[^\s:]+:$/i;

/** All that is kept of a secret. Each part but the length depends on the key. */
interface Memo {
  fingerprint: string;
  length: number;
  tail: number;
  whole: number;
  fromFile: boolean;
}

/** Finds secrets again in any text, in one pass, without holding them. */
export class KnownSecrets {
  readonly #fingerprint: (value: string) => string;
  readonly #base: number;
  readonly #powers = new Int32Array(LONGEST + 1);
  /** The hashes of the text's latest prefixes, from which that of any recent stretch follows in one step. */
  readonly #prefixes = new Int32Array(LONGEST + 1);
  /** Spares nearly every position a look into the map. */
  readonly #tailCounts = new Uint16Array(1 << 16);
  readonly #byTail = new Map<number, Memo[]>();
  readonly #fromFiles = new Map<string, Memo>();
  readonly #met = new Map<string, Memo>();

  constructor(fingerprint: (value: string) => string) {
    this.#fingerprint = fingerprint;
    this.#base = Number.parseInt(fingerprint("\0rolling hash").slice(0, 8), 16) | 0x10001;
    this.#powers[0] = 1;
    for (let n = 1; n <= LONGEST; n++) this.#powers[n] = Math.imul(this.#powers[n - 1] as number, this.#base);
  }

  /** Returns the secret's memo, and whether it is news. Nothing for one that cannot be looked for. */
  add(value: string, fromFile: boolean): { memo: string; fresh: boolean } | undefined {
    if (value.length < TAIL || value.length > LONGEST) return undefined;
    const [tail, whole] = [this.#hash(value.slice(-TAIL)) >>> 12, this.#hash(value) >>> 12];
    const memo = { fingerprint: this.#fingerprint(value), length: value.length, tail, whole, fromFile };
    return { memo: write(memo), fresh: this.#keep(memo) };
  }

  restore(text: string): void {
    const [, fingerprint, length, tail, whole, file] = MEMO.exec(text) ?? [];
    if (!fingerprint || Number(length) < TAIL || Number(length) > LONGEST) return;
    this.#keep({ fingerprint, length: Number(length), tail: Number(tail), whole: Number(whole), fromFile: !!file });
  }

  memos(): string[] {
    return [...this.#met.values(), ...this.#fromFiles.values()].map(write);
  }

  find(text: string, spans: Span[]): void {
    if (this.#byTail.size === 0 || text.length < TAIL) return;
    const prefixes = this.#prefixes;
    const counts = this.#tailCounts;
    const base = this.#base;
    const tailPower = this.#powers[TAIL] as number;
    let hash = 0;
    let reached = 0;
    let overlaps = 0;
    prefixes[0] = 0;
    for (let end = 1; end <= text.length; end++) {
      hash = Math.imul(hash + text.charCodeAt(end - 1), base);
      prefixes[end & LONGEST] = hash;
      const tail = (hash - Math.imul(prefixes[(end - TAIL) & LONGEST] as number, tailPower)) >>> 12;
      if (counts[tail & 0xffff] === 0) continue;
      for (const { length, whole, fingerprint, fromFile } of this.#byTail.get(tail) ?? []) {
        const start = end - length;
        const before = Math.imul(prefixes[start & LONGEST] as number, this.#powers[length] as number);
        if (start < 0 || (hash - before) >>> 12 !== whole) continue;
        overlaps = start < reached ? overlaps + 1 : 0;
        if (overlaps > MOST_OVERLAPS && !fromFile) continue;
        reached = end;
        const span = spanAt(start, text.slice(start, end));
        if (mayMask(text, span) && this.#fingerprint(span.value) === fingerprint) spans.push(span);
      }
    }
  }

  #hash(value: string): number {
    let hash = 0;
    for (let index = 0; index < value.length; index++) hash = Math.imul(hash + value.charCodeAt(index), this.#base);
    return hash;
  }

  #keep(memo: Memo): boolean {
    const { fingerprint, tail, fromFile } = memo;
    const old = this.#fromFiles.get(fingerprint) ?? this.#met.get(fingerprint);
    if (old?.fromFile && !fromFile) return false;
    if (old) this.#drop(old);
    const pool = fromFile ? this.#fromFiles : this.#met;
    if (pool.size >= ROOM) this.#drop(pool.values().next().value as Memo);
    const rivals = this.#byTail.get(tail)?.filter((other) => other.fromFile === fromFile) ?? [];
    if (rivals.length >= (fromFile ? SAME_TAIL ** 2 : SAME_TAIL)) this.#drop(rivals[0] as Memo);
    pool.set(fingerprint, memo);
    this.#byTail.getOrInsert(tail, []).push(memo);
    (this.#tailCounts[tail & 0xffff] as number)++;
    return old?.fromFile !== fromFile;
  }

  #drop(memo: Memo): void {
    (memo.fromFile ? this.#fromFiles : this.#met).delete(memo.fingerprint);
    const rest = this.#byTail.get(memo.tail)?.filter((other) => other !== memo) ?? [];
    if (rest.length > 0) this.#byTail.set(memo.tail, rest);
    else this.#byTail.delete(memo.tail);
    (this.#tailCounts[memo.tail & 0xffff] as number)--;
  }
}

function write({ fingerprint, length, tail, whole, fromFile }: Memo): string {
  return `${fingerprint}.${length}.${tail}.${whole}${fromFile ? ".file" : ""}`;
}

/** A secret that could also be a name must not take a piece out of a path, a host or a flag. */
function mayMask(text: string, { start, end, value }: Span): boolean {
  const strength = strengthOf(value);
  if (strength === STRENGTH.random || (value.length >= 32 && !/\s/.test(value))) return true;
  const before = text.slice(Math.max(0, start - 48), start);
  if (/^(?:[\w/-]|\.\w)/.test(text.slice(end, end + 2))) return false;
  if (strength < STRENGTH.password) return NAME_BEFORE.test(before);
  const unlikeNames = /[!#$%&*?@^]/.test(value);
  return unlikeNames || !/[\w/.@~-]$/.test(before) || /(?:\\[nrt]| -[a-zA-Z])$/.test(before);
}
