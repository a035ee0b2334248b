import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { refused } from "#dashboard/data/session.ts";
import type { AuditReads, AuditStatus } from "#model/audit.ts";
import { DATABASE } from "./page.ts";

const MOST_ANSWERS = 60;
const MOST_CHARACTERS = 16_000_000;

export type Answer = AuditStatus | AuditReads["/api/audit/records"];

export interface Saved<T extends Answer = Answer> {
  url: string;
  at: number;
  size: number;
  data: T;
}

interface Schema extends DBSchema {
  answers: { key: string; value: Saved; indexes: { age: [at: number, size: number] } };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** The cache is a convenience: where storage is refused or full, the page goes on without it. */
async function withDatabase<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T | undefined> {
  if (refused.peek()) return undefined;
  try {
    opening ??= openDB<Schema>(DATABASE, 1, {
      upgrade: (database) =>
        database.createObjectStore("answers", { keyPath: "url" }).createIndex("age", ["at", "size"]),
      // Signing out in any tab deletes the database, and waits for this.
      blocking(_current, _next, event): void {
        (event.target as IDBDatabase).close();
        opening = undefined;
      },
    });
    return await work(await opening);
  } catch {
    opening = undefined;
    return undefined;
  }
}

export function load<T extends Answer>(url: string): Promise<Saved<T> | undefined> {
  return withDatabase(async (database) => (await database.get("answers", url)) as Saved<T> | undefined);
}

/** Keeps an answer, and lets the oldest go once there are too many. */
export function save(url: string, data: Answer): Promise<void> {
  return withDatabase(async (database) => {
    const { store, done } = database.transaction("answers", "readwrite");
    const trim = async (): Promise<void> => {
      await store.put({ url, at: Date.now(), size: JSON.stringify(data).length, data });
      let [count, characters] = [0, 0];
      for (let at = await store.index("age").openKeyCursor(null, "prev"); at; at = await at.continue()) {
        characters += at.key[1];
        if (++count > MOST_ANSWERS || characters > MOST_CHARACTERS) await store.delete(at.primaryKey);
      }
    };
    await Promise.all([trim(), done]);
  });
}

/** Drops the pages of any other journal, and those that hold a record which has since been pruned. */
export function dropStale(journal: string, prunedThrough: Record<string, number> = {}): Promise<void> {
  return withDatabase(async (database) => {
    const stale = (await database.getAll("answers")).filter(
      ({ data }) =>
        data.journal !== journal ||
        ("items" in data && data.items.some(({ stream, seq }) => seq <= (prunedThrough[stream] ?? 0))),
    );
    await Promise.all(stale.map(({ url }) => database.delete("answers", url)));
  });
}
