import { LONGEST_WINDOW_MS } from "#model/policy/chain.ts";

const BITS = 1 << 20;
const PROBES = 4;

export type SavedOverflow = { since: number; bits: string }[];

/**
 * What there was no room to keep, as Bloom filters of a fixed size. They may say yes in error and never no, so a
 * full guard grows more careful and does not forget. Each takes keys for one window and answers for another.
 */
export class Overflow {
  #filters: { since: number; bits: Uint8Array }[] = [];

  get isEmpty(): boolean {
    return this.#filters.length === 0;
  }

  add(key: string, now: number): void {
    let filter = this.#filters[0];
    if (!filter || filter.since + LONGEST_WINDOW_MS <= now) {
      filter = { since: now, bits: new Uint8Array(BITS / 8) };
      this.#filters = [filter, ...this.#filters.slice(0, 1)];
    }
    for (const bit of bitsOf(key)) filter.bits[bit >> 3] = (filter.bits[bit >> 3] ?? 0) | (1 << (bit & 7));
  }

  has(key: string): boolean {
    return this.#filters.some(({ bits }) => bitsOf(key).every((bit) => (bits[bit >> 3] ?? 0) & (1 << (bit & 7))));
  }

  sweep(now: number): void {
    this.#filters = this.#filters.filter(({ since }) => since + 2 * LONGEST_WINDOW_MS > now);
  }

  save(): SavedOverflow {
    return this.#filters.map(({ since, bits }) => ({ since, bits: Buffer.from(bits).toString("base64") }));
  }

  restore(saved: SavedOverflow): void {
    this.#filters = saved.map(({ since, bits }) => ({ since, bits: Buffer.from(bits, "base64") }));
  }
}

/** Two FNV-style hashes, combined into as many as there are probes. */
function bitsOf(key: string): number[] {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let index = 0; index < key.length; index++) {
    first = Math.imul(first ^ key.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ key.charCodeAt(index), 0x85ebca6b) ^ (second >>> 15);
  }
  return Array.from({ length: PROBES }, (_, probe) => ((first >>> 8) + probe * (second | 1)) & (BITS - 1));
}
