import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { unlessGone } from "#journal/layout.ts";

/** Where a line lies in the journal. */
export interface Pointer {
  path: string;
  offset: number;
  length: number;
  crc: number;
}

/** Reads lines by pointer. Neighbours mostly share a segment, so the last one stays open until the work at hand ends. */
export class LineReader {
  readonly #journal: string;
  #open: { path: string; descriptor: number | undefined } | undefined;

  constructor(journal: string) {
    this.#journal = journal;
  }

  /** The bytes that were indexed, or nothing where the journal no longer has them. */
  read({ path, offset, length, crc }: Pointer): Buffer | undefined {
    const bytes = this.#bytes(path, offset, length);
    return bytes.length === length && crc32(bytes) === crc ? bytes : undefined;
  }

  /** The text that follows a line, from its line break on. */
  after({ path, offset, length }: Pointer, bytes: number): string {
    return this.#bytes(path, offset + length, bytes).toString();
  }

  #bytes(path: string, offset: number, length: number): Buffer {
    if (this.#open?.path !== path) {
      this.#close();
      this.#open = { path, descriptor: unlessGone(() => openSync(join(this.#journal, path), "r")) };
      queueMicrotask(() => this.#close());
    }
    const { descriptor } = this.#open;
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, descriptor === undefined ? 0 : readSync(descriptor, bytes, 0, length, offset));
  }

  #close(): void {
    if (this.#open?.descriptor !== undefined) closeSync(this.#open.descriptor);
    this.#open = undefined;
  }
}
