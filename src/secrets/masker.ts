import { createHmac } from "node:crypto";
import { maskFor } from "#model/mask.ts";

const TOKEN_SHAPES = /\b(?:sk-[\w-]{20,}|gh[pousr]_\w{30,}|AKIA[A-Z\d]{16})\b/g;

/** Replaces secrets with keyed fingerprints, so that one secret can be followed without being kept. */
export class Masker {
  readonly #key: Uint8Array;
  readonly #known = new Set<string>();

  constructor(key: Uint8Array) {
    this.#key = key;
  }

  fingerprint(value: string): string {
    return createHmac("sha256", this.#key).update(value).digest("hex").slice(0, 12);
  }

  /** Takes the values in a credential file's text as secrets from now on, and returns their fingerprints. */
  learn(text: string): string[] {
    const fingerprints = [...text.matchAll(/=([\w-]{16,})/g)].map(([, value = ""]) => this.fingerprint(value));
    this.remember(fingerprints);
    return fingerprints;
  }

  /** Knows again what an earlier process learned. */
  remember(fingerprints: Iterable<string>): void {
    for (const fingerprint of fingerprints) this.#known.add(fingerprint);
  }

  /** `name` is the argument that holds the text; a telling name makes all of it a secret. */
  mask(text: string, name = ""): string {
    if (/(?:^|\.)password$/.test(name)) return maskFor(this.fingerprint(text));
    const masked = text.replace(TOKEN_SHAPES, (secret) => maskFor(this.fingerprint(secret)));
    if (this.#known.size === 0) return masked;
    return masked.replace(/[\w-]{16,}/g, (word) =>
      this.#known.has(this.fingerprint(word)) ? maskFor(this.fingerprint(word)) : word,
    );
  }
}
