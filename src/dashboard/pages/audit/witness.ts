import type { Integrity } from "#model/audit.ts";
import type { Mark } from "#model/seal.ts";

/** The streams that are remembered, newest first. */
const MOST_MARKS = 64;

/** What this browser last saw of a journal. It holds hashes only. */
export interface Memory {
  journal: string;
  public_key: string;
  marks: Mark[];
  at: number;
}

export type Objection = { kind: "replaced" | "rekeyed" } | { kind: "cut" | "rewritten"; stream: string; seq: number };
export type Testimony = { memory: Memory; objection?: undefined } | { objection: Objection };

/** The exact lines of a stream, from a record on. */
export type FetchLines = (stream: string, from: number, limit: number) => Promise<string[]>;

export async function sha256(line: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(line))).toHex();
}

/**
 * Holds the journal against what was seen before. A record's hash covers all before it in its stream,
 * so a history that was rewritten, even with the key, no longer has the remembered line.
 */
export async function testify(before: Memory | undefined, now: Integrity, fetchLines: FetchLines): Promise<Testimony> {
  const { journal, public_key, heads, pruned } = now;
  if (before && before.journal !== journal) return { objection: { kind: "replaced" } };
  if (before && before.public_key !== public_key) return { objection: { kind: "rekeyed" } };

  const kept = before?.marks.filter(({ stream, seq }) => seq > (pruned?.through[stream] ?? 0)) ?? [];
  const objections = await Promise.all(
    kept.map(async (mark) => {
      const end = heads.find(({ stream }) => stream === mark.stream)?.seq ?? mark.seq;
      return objectTo(mark, await fetchLines(mark.stream, mark.seq, Math.max(1, end - mark.seq + 1)));
    }),
  );
  const objection = objections.find(Boolean);
  if (objection) return { objection };

  // Another tab may have seen further than this answer reaches.
  const ahead = (head: Mark): Mark => kept.find(({ stream, seq }) => stream === head.stream && seq > head.seq) ?? head;
  const others = kept.filter((mark) => !heads.some(({ stream }) => stream === mark.stream));
  return {
    memory: { journal, public_key, marks: [...heads.map(ahead), ...others].slice(0, MOST_MARKS), at: Date.now() },
  };
}

/** The first line must be the remembered one, and each further line must name the hash of the one before. */
async function objectTo({ stream, seq, hash }: Mark, lines: string[]): Promise<Objection | undefined> {
  if (!lines[0]) return { kind: "cut", stream, seq };
  const hashes = await Promise.all(lines.map(sha256));
  const broken = lines.findIndex((line, index) =>
    index === 0 ? hashes[0] !== hash : !line.includes(`"prev":"${hashes[index - 1]}"`),
  );
  return broken < 0 ? undefined : { kind: "rewritten", stream, seq: seq + Math.max(0, broken - 1) };
}
