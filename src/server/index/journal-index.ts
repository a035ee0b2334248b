import { statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { DataFolder } from "#guard/data-folder.ts";
import { journalId, unlessGone } from "#journal/layout.ts";
import type { Positions } from "#journal/reader.ts";
import { segmentSizes } from "#journal/segment-sizes.ts";
import type { Ending } from "#model/action.ts";
import { Batch } from "./batch.ts";
import { type Database, IndexGone, removeDatabase } from "./database.ts";
import { type Digest, digestsOf } from "./digest.ts";
import { digestsAhead } from "./digest-thread.ts";
import { LineReader } from "./line-reader.ts";
import { type Meta, metaOf, openIndex } from "./schema.ts";

/** How long one transaction reads before the event loop gets a turn. */
const SLICE_MS = 25;
/** A backlog of this many bytes is worth the start of a thread that reads ahead. */
const LARGE_BACKLOG = 16 << 20;

/** Why an index was given up: it was lost or damaged itself, its journal was replaced, or lines that it held changed. */
export type Loss = "index" | "journal" | "lines";

export interface Conclusion {
  id: string;
  ending: Ending;
  at: number;
}

/** One walk over the lines that were unread when it began. */
interface Pass {
  /** Undefined while the next line is not ready. */
  lines: Generator<Digest | undefined>;
  bytes: number;
  read: number;
}

/**
 * The SQLite index of a data folder's journal. All its state is in the file, so a command can bring it up to date
 * beside a running server. It is never repaired: on any doubt it is thrown away and built again.
 */
export class JournalIndex implements Disposable {
  readonly folder: DataFolder;
  readonly lines: LineReader;
  database: Database;
  /** Set by a reader who found other bytes than were indexed. */
  outdated = false;
  #pass: Pass | undefined;
  /** Where our last transaction left the index. Any other head means that another process wrote since. */
  #known: { head: number; positions: Positions } | undefined;

  constructor(folder: DataFolder) {
    this.folder = folder;
    this.lines = new LineReader(folder.journal);
    this.database = openIndex(folder.index, journalId(folder.journal));
  }

  get meta(): Meta {
    return metaOf(this.database);
  }

  /** From 0 to 1 while a backlog takes more than one slice. */
  get progress(): number | undefined {
    return this.#pass && Math.min(1, this.#pass.read / this.#pass.bytes);
  }

  /** Starts anew unless the index still describes the journal. */
  review(): Loss | undefined {
    const journal = journalId(this.folder.journal);
    const loss = this.#lossAgainst(journal);
    if (!loss) return undefined;
    this[Symbol.dispose]();
    // Also a file that someone has put in its place: SQLite would lay our write-ahead log over it.
    removeDatabase(this.folder.index);
    this.database = openIndex(this.folder.index, journal);
    this.outdated = false;
    return loss;
  }

  /** Indexes one slice of what is new. Returns true when nothing is left. */
  advance(): boolean {
    try {
      return this.database.write(() => this.#readSlice()) && !this.#pass;
    } catch (error) {
      this.#forget();
      throw error;
    }
  }

  /** Brings the index up to date, for a command. The server has a `IndexFollower`. */
  async catchUp(onProgress?: (share: number) => void): Promise<void> {
    try {
      this.review();
      while (!this.advance()) {
        onProgress?.(this.progress ?? 0);
        await (this.#pass ? setImmediate() : setTimeout(SLICE_MS));
      }
    } catch (error) {
      if (!(error instanceof IndexGone)) throw error;
      await this.catchUp(onProgress);
    }
  }

  conclude(conclusions: Conclusion[]): void {
    this.database.write(() => {
      const batch = new Batch(this.database);
      for (const { id, ending, at } of conclusions) batch.conclude(id, ending, at);
      batch.save();
    });
  }

  [Symbol.dispose](): void {
    this.#forget();
    this.database[Symbol.dispose]();
  }

  #lossAgainst(journal: string): Loss | undefined {
    try {
      if (this.meta.journal !== journal) return "journal";
      if (this.database.damaged || this.database.moved) return "index";
      return this.outdated || this.#hasShrunk() ? "lines" : undefined;
    } catch (error) {
      if (error instanceof IndexGone) return "index";
      throw error;
    }
  }

  /** A listed size can be older than our position, so the file itself has the last word. */
  #hasShrunk(): boolean {
    const sizes = segmentSizes(this.folder.journal);
    return Object.entries(this.#current().positions).some(
      ([path, position]) =>
        (sizes.get(path) ?? 0) < position &&
        (unlessGone(() => statSync(join(this.folder.journal, path)).size) ?? 0) < position,
    );
  }

  #current(): { head: number; positions: Positions } {
    const { head } = this.meta;
    if (this.#known?.head === head) return this.#known;
    this.#forget();
    const rows = this.database.all<{ path: string; position: number }>("SELECT path, position FROM segments");
    this.#known = { head, positions: Object.fromEntries(rows.map(({ path, position }) => [path, position])) };
    return this.#known;
  }

  #readSlice(): void {
    const known = this.#current();
    this.#pass ??= this.#begin(known.positions);
    const batch = new Batch(this.database);
    const deadline = performance.now() + SLICE_MS;
    let next: IteratorResult<Digest | undefined, undefined>;
    do {
      next = this.#pass.lines.next();
      const line = next.value;
      if (!line) continue;
      batch.add(line);
      known.positions[line.segment] = line.offset + line.length + 1;
      this.#pass.read += line.length + 1;
    } while (!next.done && performance.now() < deadline);
    batch.save();
    known.head = this.meta.head;
    if (!next.done) return;
    this.#pass = undefined;
    this.database.run("UPDATE meta SET built = 1 WHERE NOT built");
  }

  #begin(positions: Positions): Pass {
    const unread: string[] = [];
    let bytes = 0;
    for (const [path, size] of segmentSizes(this.folder.journal)) {
      const left = size - (positions[path] ?? 0);
      if (left <= 0) continue;
      unread.push(path);
      bytes += left;
    }
    const backlog = { journal: this.folder.journal, segments: unread, positions };
    return { lines: bytes < LARGE_BACKLOG ? digestsOf(backlog) : digestsAhead(backlog), bytes, read: 0 };
  }

  #forget(): void {
    this.#pass?.lines.return(undefined);
    this.#pass = this.#known = undefined;
  }
}
