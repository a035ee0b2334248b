import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { keepOnce } from "#journal/keep-once.ts";

/** The key of every fingerprint. With no data folder to keep it in, one for this process alone still masks. */
export class FingerprintKey {
  readonly bytes: Buffer;
  readonly #file: string;
  #wasKept = false;

  constructor(file: string) {
    this.#file = file;
    const fresh = randomBytes(32);
    this.bytes = this.#keep(fresh) ?? fresh;
  }

  /** Puts the key back if its file is gone, and says whether it had been there. */
  restore(): boolean {
    if (existsSync(this.#file)) return false;
    const wasKept = this.#wasKept;
    this.#keep(this.bytes);
    return wasKept;
  }

  #keep(key: Buffer): Buffer | undefined {
    this.#wasKept = false;
    try {
      const kept = keepOnce(this.#file, () => key.toString("hex"));
      this.#wasKept = true;
      return Buffer.from(kept, "hex");
    } catch {
      return undefined;
    }
  }
}
