import { setImmediate } from "node:timers/promises";
import type { ActionFilter } from "#model/api.ts";
import type { JournalIndex } from "./journal-index.ts";
import { planFor, type Range } from "./plan.ts";
import { BUCKET_WIDTHS } from "./schema.ts";
import { wordsOf } from "./search.ts";
import { seqOfAction } from "./stored.ts";

/** How long one request searches. It then answers with what it has, and says where to go on. */
const PAGE_MS = 250;
/** How long it works before the event loop gets a turn. */
const TURN_MS = 5;

export interface Wanted extends ActionFilter {
  /** Only numbers below this. */
  before?: number;
}

/**
 * The numbers of the actions that pass a filter, newest first, up to `step` at a time, each time with the `before`
 * of the rest. A step's work is bounded, so it may find nothing. The event loop gets its turns, and `signal` ends it.
 */
export async function* findActions(
  index: JournalIndex,
  wanted: Wanted,
  step: number,
  signal?: AbortSignal,
): AsyncGenerator<{ found: number[]; next?: number }> {
  const { database } = index;
  const range = rangeOf(index, wanted);
  const byId = wanted.q === undefined ? undefined : seqOfAction(index, wanted.q.trim());
  if (byId !== undefined)
    Object.assign(range, { first: Math.max(range.first, byId), last: Math.min(range.last, byId) });
  const plan = planFor(database, wanted, byId === undefined ? wordsOf(wanted.q ?? "") : []);

  for (let rested = performance.now(); ;) {
    const { found, first } = database.read(() => plan(range, step));
    if (first <= range.first) {
      yield { found };
      return;
    }
    yield { found, next: first };
    range.last = first - 1;
    if (performance.now() - rested < TURN_MS) continue;
    await setImmediate(undefined, { signal });
    rested = performance.now();
  }
}

/** The numbers between which everything in a span of time lies. Streams and clocks disagree, so others may too. */
function rangeOf({ database, meta }: JournalIndex, { from, to, before = Infinity }: Wanted): Range {
  const { base, head } = meta;
  const last = Math.min(head, before - 1);
  if (from === undefined && to === undefined) return { first: base, last };
  const [fine, , coarse] = BUCKET_WIDTHS;
  const [start, end] = [from ?? 0, to ?? Number.MAX_SAFE_INTEGER];
  const wholeStart = Math.min(Math.ceil(start / coarse) * coarse, end);
  const wholeEnd = Math.max(Math.floor(end / coarse) * coarse, wholeStart);
  const part = "SELECT first_seq, last_seq FROM buckets WHERE width = ? AND start BETWEEN ? AND ?";
  const found = database.get<Partial<Range>>(
    `SELECT min(first_seq) AS first, max(last_seq) AS last FROM (${part} UNION ALL ${part} UNION ALL ${part})`,
    ...[fine, start - fine + 1, wholeStart, coarse, wholeStart, wholeEnd - 1, fine, wholeEnd, end],
  );
  return { first: found?.first ?? base, last: Math.min(last, found?.last ?? 0) };
}

/** Up to `limit` of them, and where the next page starts if there is one. A long search gives short or empty pages. */
export async function pageOfActions(
  index: JournalIndex,
  wanted: Wanted,
  limit: number,
  signal?: AbortSignal,
): Promise<{ found: number[]; next?: number }> {
  const deadline = performance.now() + PAGE_MS;
  const found: number[] = [];
  for await (const step of findActions(index, wanted, Math.max(limit + 1, 32), signal)) {
    if (found.push(...step.found) > limit) return { found: found.slice(0, limit), next: found[limit - 1] };
    if (performance.now() > deadline) return { found, next: step.next };
  }
  return { found };
}
