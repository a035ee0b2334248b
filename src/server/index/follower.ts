import { EventEmitter, once } from "node:events";
import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { segmentSizes } from "#journal/segment-sizes.ts";
import { IndexGone } from "./database.ts";
import type { JournalIndex, Loss } from "./journal-index.ts";

/** The segments that grew last are watched, and the folder, which a writer touches for a new one. */
const WATCHED_SEGMENTS = 16;
/** A busy writer's lines are indexed in batches, which cost far less than single lines. */
const REST_MS = 4;

/** Keeps an index up with its journal. Watchers give the speed; `poll` covers file systems that have none. */
export class IndexFollower extends EventEmitter<{ advanced: []; lost: [Loss] }> {
  /** Why the index is standing still, if it is. */
  fault: Error | undefined;
  readonly #index: JournalIndex;
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #sizes = new Map<string, number>();
  #behind = true;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(index: JournalIndex) {
    super();
    this.setMaxListeners(0);
    this.#index = index;
  }

  get isCurrent(): boolean {
    return !this.#behind;
  }

  /** Checks that index and journal are still the same files, and reads what is new. */
  poll(): void {
    this.#guarded(() => {
      const loss = this.#index.review();
      if (loss) {
        this.#unwatch();
        this.#sizes.clear();
        this.#behind = true;
        this.emit("lost", loss);
      }
      if (!this.#watchers.has("")) this.#watch("");
      this.#step();
    });
  }

  /** Lets a reader see what was written a moment ago. It adds nothing to a catch-up that is under way. */
  refresh(): void {
    if (!this.#behind) this.#guarded(() => this.#step());
  }

  /** Resolves once the index holds all that the journal held when it was called. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    this.poll();
    while (this.#behind) {
      if (this.fault) throw this.fault;
      await once(this, "advanced", { signal });
    }
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#unwatch();
  }

  #step(): void {
    if (!this.#noticeGrowth() && !this.#behind) return;
    this.#behind = true;
    // A pass that ends in this step may have begun before the growth that was just noticed.
    const resumed = this.#index.progress !== undefined;
    this.#behind = !this.#index.advance();
    if (resumed && !this.#behind) this.#behind = !this.#index.advance();
    this.fault = undefined;
    this.emit("advanced");
    this.#wakeIn(this.#behind ? 0 : REST_MS);
  }

  #noticeGrowth(): boolean {
    const grown: string[] = [];
    for (const [path, size] of segmentSizes(this.#index.folder.journal)) {
      if (this.#sizes.get(path) !== size) grown.push(path);
      this.#sizes.set(path, size);
    }
    for (const path of grown.slice(-WATCHED_SEGMENTS)) if (!this.#watchers.has(path)) this.#watch(path);
    return grown.length > 0;
  }

  /** Files are watched, not their folders: macOS tells of appends to an open file in no other way. */
  #watch(path: string): void {
    const oldest = this.#watchers.size > WATCHED_SEGMENTS && this.#watchers.keys().find(Boolean);
    if (oldest) this.#unwatch([oldest]);
    try {
      const watcher = watch(join(this.#index.folder.journal, path), () => this.#timer || this.#wakeIn(0));
      this.#watchers.set(
        path,
        watcher.on("error", () => this.#unwatch([path])),
      );
    } catch {
      // Gone already, or the system has no watch to spare: polling goes on.
    }
  }

  #unwatch(paths: string[] = [...this.#watchers.keys()]): void {
    for (const path of paths) {
      this.#watchers.get(path)?.close();
      this.#watchers.delete(path);
    }
  }

  #wakeIn(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#guarded(() => this.#step());
    }, delay);
  }

  #guarded(work: () => void): void {
    if (this.#closed) return;
    try {
      work();
    } catch (error) {
      this.#behind = true;
      this.fault = error instanceof IndexGone ? undefined : (error as Error);
      this.emit("advanced");
    }
  }
}
