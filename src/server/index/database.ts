import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";

const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

/** The index that a reader began with is damaged or was replaced. A new one follows by itself. */
export class IndexGone extends Error {
  override name = "IndexGone";
  override message = "The index is being rebuilt from the journal; try again in a moment.";
}

/** One SQLite file, with cached statements, which knows when it is of no more use. */
export class Database implements Disposable {
  damaged = false;
  readonly #file: string;
  readonly #inode: number;
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(file: string, readOnly = false) {
    if (!readOnly && !existsSync(file)) {
      removeDatabase(file, ["-wal", "-shm"]);
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      // SQLite would make it readable by all; its side files take this one's mode.
      writeFileSync(file, "", { mode: 0o600, flag: "a" });
    }
    this.#file = file;
    this.#inode = statSync(file).ino;
    this.#sqlite = new DatabaseSync(file, { readOnly, timeout: 2000 });
  }

  /** True once the file was deleted or another took its name. */
  get moved(): boolean {
    return statSync(this.#file, { throwIfNoEntry: false })?.ino !== this.#inode;
  }

  exec(sql: string): void {
    this.#attempt(() => this.#sqlite.exec(sql));
  }

  run(sql: string, ...values: SQLInputValue[]): void {
    this.#attempt(() => this.#prepared(sql).run(...values));
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#attempt(() => this.#prepared(sql).get(...values)) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#attempt(() => this.#prepared(sql).all(...values)) as Row[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: SQLInputValue[]): Value[] {
    return this.all<object>(sql, ...values).map((row) => Object.values(row)[0]);
  }

  /** Runs `work` inside one transaction, which spares every look-up the file locks of its own. */
  read<Result>(work: () => Result): Result {
    this.run("SAVEPOINT reading");
    try {
      return work();
    } finally {
      if (this.#sqlite.isTransaction) this.run("RELEASE reading");
    }
  }

  /** Runs `work` as one transaction. Returns false, having done nothing, while another process writes. */
  write(work: () => void): boolean {
    try {
      this.exec("BEGIN IMMEDIATE");
    } catch (error) {
      if (codeOf(error) === SQLITE_BUSY) return false;
      throw error;
    }
    try {
      work();
      this.exec("COMMIT");
      return true;
    } finally {
      if (this.#sqlite.isTransaction) this.#sqlite.exec("ROLLBACK");
    }
  }

  [Symbol.dispose](): void {
    this.#sqlite[Symbol.dispose]();
  }

  #prepared(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#sqlite.prepare(sql));
  }

  #attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      this.damaged ||= [SQLITE_CORRUPT, SQLITE_NOTADB].includes(codeOf(cause));
      throw this.damaged || !this.#sqlite.isOpen ? new IndexGone(undefined, { cause }) : cause;
    }
  }
}

/** The suffixes of the files that make up one database. */
export const DATABASE_FILES = ["-wal", "-shm", ""];

export function removeDatabase(file: string, suffixes = DATABASE_FILES): void {
  for (const suffix of suffixes) rmSync(file + suffix, { force: true });
}

/** The low byte is the primary result code. */
function codeOf(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}
