import type { JournalRecord, RecordType } from "#model/record.ts";
import type { JournalIndex } from "./journal-index.ts";
import type { Pointer } from "./line-reader.ts";
import type { Kind } from "./schema.ts";

/** An action as the index holds it. `resolved` and `finished` are the numbers of those lines. */
export interface StoredAction extends Kind {
  seq: number;
  id: string;
  at: number;
  session: string;
  resolved: number | null;
  resolved_at: number | null;
  finished: number | null;
  finished_at: number | null;
  ran_ms: number | null;
}

export function pointerOf({ database }: JournalIndex, seq: number): Pointer | undefined {
  return database.get("SELECT path, offset, length, crc FROM lines JOIN segments ON id = segment WHERE seq = ?", seq);
}

/** The text of a line by its number. One that was changed or removed has the index rebuilt. */
export function lineOf(index: JournalIndex, seq: number | null): string | undefined {
  const pointer = seq === null ? undefined : pointerOf(index, seq);
  const bytes = pointer && index.lines.read(pointer);
  if (pointer && !bytes) index.outdated = true;
  return bytes?.toString();
}

export function recordOf<T extends RecordType>(index: JournalIndex, seq: number | null): JournalRecord<T> | undefined {
  const line = lineOf(index, seq);
  return line === undefined ? undefined : JSON.parse(line);
}

export function storedAction({ database }: Pick<JournalIndex, "database">, seq: number): StoredAction | undefined {
  return database.get(
    `SELECT seq, actions.id, at, resolved, finished, ran_ms, verdict, would, status, resolution, outcome,
       tool, agent, principal, rules,
       (SELECT key FROM sessions WHERE id = session) AS session,
       (SELECT at FROM lines WHERE seq = resolved) AS resolved_at,
       (SELECT at FROM lines WHERE seq = finished) AS finished_at
     FROM actions JOIN kinds ON kinds.id = kind WHERE seq = ?`,
    seq,
  );
}

export function seqOfAction({ database }: JournalIndex, id: string): number | undefined {
  return database.column<number>("SELECT seq FROM actions WHERE id = ?", id)[0];
}
