import {
  closeSync,
  constants,
  existsSync,
  fdatasync,
  fdatasyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";

const SEGMENT_BYTES = 8 << 20;
/** A file of this name can hold no more than part of a line that this writer failed to write. */
const FRESH = constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC | constants.O_APPEND;

/** The file that a writer appends to. It holds whole lines, and at most one torn line at its very end. */
export class OpenSegment {
  readonly #file: string;
  readonly #descriptor: number;
  readonly #midnight: number;
  #size = 0;
  #torn = false;

  /** `at` is the time of its first record. */
  constructor(file: string, at: number) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    this.#file = file;
    this.#descriptor = openSync(file, FRESH, 0o600);
    this.#midnight = new Date(at).setHours(24, 0, 0, 0);
  }

  /** A segment holds one day at most, so that pruning by date leaves little behind. */
  isFull(at: number): boolean {
    return this.#size >= SEGMENT_BYTES || at >= this.#midnight;
  }

  /** Writes to a deleted file succeed, and are seen by nobody. */
  isInPlace(lookAtDisk = true): boolean {
    return !this.#torn && (!lookAtDisk || existsSync(this.#file));
  }

  write(bytes: Buffer): void {
    let written = 0;
    try {
      while (written < bytes.length) written += writeSync(this.#descriptor, bytes, written);
    } catch (error) {
      if (written > 0) this.#takeBack();
      throw error;
    }
    this.#size += written;
  }

  syncInBackground(done: (error: Error | null) => void): void {
    fdatasync(this.#descriptor, done);
  }

  sync(): void {
    fdatasyncSync(this.#descriptor);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #takeBack(): void {
    try {
      ftruncateSync(this.#descriptor, this.#size);
    } catch {
      this.#torn = true;
    }
  }
}
