import { hash, randomBytes, randomUUID } from "node:crypto";
import { appendFileSync, closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { type Entry, JOURNAL_VERSION } from "#model/record.ts";
import { keepOnce } from "./keep-once.ts";

export function journalId(folder: string): string {
  return keepOnce(join(folder, "id"), randomUUID);
}

/** Appends to a stream of its own, so that several processes never share a file. */
export class JournalWriter {
  readonly stream = `${Date.now().toString(36)}-${randomBytes(4).toString("hex")}`;
  readonly #folder: string;
  #file: { descriptor: number; journal: string } | undefined;
  #seq = 0;
  #prev = "";

  /** `folder` is `journal/` in the data folder. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Returns once the line is with the operating system; throws when it could not be written. */
  append({ type, at, body }: Entry): void {
    this.#file ??= this.#open();
    const { descriptor, journal } = this.#file;
    const seq = this.#seq + 1;
    const line = JSON.stringify({
      v: JOURNAL_VERSION,
      journal,
      stream: this.stream,
      seq,
      prev: this.#prev,
      at,
      type,
      body,
    });
    appendFileSync(descriptor, `${line}\n`);
    this.#seq = seq;
    this.#prev = hash("sha256", line);
  }

  /** Upkeep that no call waits for; the owner calls it every few seconds. Never throws. */
  maintain(): void {}

  close(): void {
    if (this.#file) closeSync(this.#file.descriptor);
    this.#file = undefined;
  }

  #open(): { descriptor: number; journal: string } {
    const folder = join(this.#folder, this.stream);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const segment = `${String(this.#seq + 1).padStart(12, "0")}.jsonl`;
    return { journal: journalId(this.#folder), descriptor: openSync(join(folder, segment), "a", 0o600) };
  }
}
