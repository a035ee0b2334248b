import { existsSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

const REQUEST_LIFE_MS = 3_600_000;

interface Paired {
  channel: string;
  account: string;
  sender: string;
}

export interface Pairings {
  paired: Paired[];
  pending: (Paired & { requested_at: number })[];
  /** Why the store could not be read. */
  problem?: string;
}

/**
 * Reads OpenClaw's pairing store and never its codes. OpenClaw's own ways to list requests print the codes and
 * prune the store, so its database is opened read-only instead.
 */
export function readPairings(stateDir: string, now: number = Date.now()): Pairings {
  const file = join(stateDir, "state", "openclaw.sqlite");
  if (!existsSync(file)) return { paired: [], pending: [] };
  try {
    using database = new DatabaseSync(file, { readOnly: true, timeout: 200 });
    const select = <Row>(columns: string, table: string): (Paired & Row)[] =>
      database.prepare(`SELECT channel_key AS channel, account_id AS account, ${columns} FROM ${table}`).all() as never;
    const pending = select<{ created_at: string }>("request_id AS sender, created_at", "channel_pairing_requests")
      .map(({ created_at, ...request }) => ({ ...request, requested_at: Date.parse(created_at) }))
      .filter(({ requested_at }) => now - requested_at <= REQUEST_LIFE_MS);
    return { paired: select("entry AS sender", "channel_pairing_allow_entries"), pending };
  } catch (error) {
    return {
      paired: [],
      pending: [],
      problem: `OpenClaw's pairing store cannot be read: ${(error as Error).message}.`,
    };
  }
}

export function ofAccount<Row extends Paired>(rows: Row[], { channel, id }: { channel: string; id: string }): Row[] {
  return rows.filter((row) => row.channel === channel && row.account === id);
}
