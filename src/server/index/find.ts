import { setImmediate } from "node:timers/promises";
import type { ActionFilter } from "#model/api.ts";
import type { Verdict } from "#model/decision.ts";
import type { Database } from "./database.ts";
import type { JournalIndex } from "./journal-index.ts";
import { BUCKET_WIDTHS } from "./schema.ts";
import { candidateQuery, type Facet, termsOf, textOf } from "./search.ts";
import { recordOf, seqOfAction } from "./stored.ts";

/** With no more actions than this left by the filters, reading them all beats the trigram index. */
const FEW = 300;

/** The filters that a kind answers, as one condition whose parameters are `KIND_FILTERS` in order. */
const KIND_FILTERS = ["verdict", "status", "resolution", "tool", "agent", "principal", "rule"] as const;
const KIND_MATCHES = `count > 0 AND ${KIND_FILTERS.map((name, at) =>
  name === "rule"
    ? `(?${at + 1} IS NULL OR EXISTS (SELECT 1 FROM json_each(rules) WHERE value = ?${at + 1}))`
    : `(?${at + 1} IS NULL OR ${name} = ?${at + 1})`,
).join(" AND ")}`;

/** Line numbers, both ends included. */
export interface Range {
  first: number;
  last: number;
}

export interface Wanted extends ActionFilter {
  /** Only numbers below this. */
  before?: number;
}

/**
 * The numbers of the actions that pass a filter, newest first, up to `step` at a time. A long search gives the event
 * loop its turns, and ends when `signal` does.
 */
export async function* findActions(
  index: JournalIndex,
  wanted: Wanted,
  step: number,
  signal?: AbortSignal,
): AsyncGenerator<number[]> {
  const { database } = index;
  const range = rangeOf(index, wanted);
  const byId = wanted.q === undefined ? undefined : seqOfAction(index, wanted.q.trim());
  if (byId !== undefined)
    Object.assign(range, { first: Math.max(range.first, byId), last: Math.min(range.last, byId) });
  const terms = byId === undefined ? termsOf(wanted.q ?? "") : [];
  let fetch = planFor(database, wanted, terms, false);

  for (let { last } = range; ; await setImmediate(undefined, { signal })) {
    const candidates = fetch({ first: range.first, last }, step);
    const holds = terms.length > 0 && database.readEach(candidates, (seq) => holdsAll(index, seq, terms));
    const found = holds ? candidates.filter((_, at) => holds[at]) : candidates;
    yield found;
    if (candidates.length < step) return;
    // Reading a false candidate costs far more than walking every trigram's list.
    if (found.length < step / 2) fetch = planFor(database, wanted, terms, true);
    last = (candidates.at(-1) as number) - 1;
  }
}

/** The numbers between which everything in a span of time lies. Streams and clocks disagree, so others may too. */
function rangeOf({ database, meta }: JournalIndex, { from, to, before = Infinity }: Wanted): Range {
  const last = Math.min(meta.head, before - 1);
  if (from === undefined && to === undefined) return { first: 0, last };
  const [fine, , coarse] = BUCKET_WIDTHS;
  const [start, end] = [from ?? 0, to ?? Number.MAX_SAFE_INTEGER];
  const wholeStart = Math.min(Math.ceil(start / coarse) * coarse, end);
  const wholeEnd = Math.max(Math.floor(end / coarse) * coarse, wholeStart);
  const part = "SELECT first_seq, last_seq FROM buckets WHERE width = ? AND start BETWEEN ? AND ?";
  const found = database.get<Partial<Range>>(
    `SELECT min(first_seq) AS first, max(last_seq) AS last FROM (${part} UNION ALL ${part} UNION ALL ${part})`,
    ...[fine, start - fine + 1, wholeStart, coarse, wholeStart, wholeEnd - 1, fine, wholeEnd, end],
  );
  return { first: found?.first ?? 0, last: Math.min(last, found?.last ?? 0) };
}

/** Chooses how to list the candidates in a range. Each way seeks; none walks past actions that the filters refuse. */
function planFor(
  database: Database,
  filter: ActionFilter,
  terms: string[],
  isStrict: boolean,
): (range: Range, limit: number) => number[] {
  const conditions = ["at BETWEEN ? AND ?"];
  const values: (string | number)[] = [filter.from ?? 0, filter.to ?? Number.MAX_SAFE_INTEGER];
  const facets: Facet[] = [];
  let most = Infinity;
  let access = "NOT INDEXED";

  const byKind = KIND_FILTERS.some((name) => filter[name] !== undefined);
  if (byKind) {
    const kinds = database.get<{ ids: string; count: number; verdicts: string }>(
      `SELECT json_group_array(id) AS ids, total(count) AS count, json_group_array(DISTINCT verdict) AS verdicts
       FROM kinds WHERE ${KIND_MATCHES}`,
      ...KIND_FILTERS.map((name) => filter[name] ?? null),
    );
    const verdicts: Verdict[] = JSON.parse(kinds?.verdicts ?? "[]");
    if (verdicts.length === 1) facets.push(`verdict:${verdicts[0]}`);
    conditions.push("kind IN (SELECT value FROM json_each(?))");
    values.push(kinds?.ids ?? "[]");
    most = kinds?.count ?? 0;
    access = "INDEXED BY actions_by_kind";
  }
  if (filter.session !== undefined) {
    const session = database.get<{ id: number; count: number }>(
      "SELECT id, allow + ask + block AS count FROM sessions WHERE key = ?",
      filter.session,
    );
    conditions.push("session = ?");
    values.push(session?.id ?? 0);
    most = Math.min(most, session?.count ?? 0);
    access = `INDEXED BY ${byKind ? "actions_by_session_and_kind" : "actions_by_session"}`;
  }
  for (const name of ["tool", "agent", "principal", "session", "rule"] as const) {
    if (filter[name] !== undefined) facets.push(`${name}:${filter[name]}`);
  }

  const where = conditions.join(" AND ");
  const query = most > FEW ? candidateQuery(terms, facets, isStrict) : undefined;
  // FTS5 seeks only to bounds that are integers, and Node binds numbers as floats.
  const sql = query
    ? `SELECT seq FROM search CROSS JOIN actions NOT INDEXED ON seq = search.rowid WHERE search MATCH ? AND ${where}
         AND search.rowid >= CAST(? AS INT) AND search.rowid <= CAST(? AS INT) ORDER BY search.rowid DESC LIMIT ?`
    : `SELECT seq FROM actions ${access} WHERE ${where} AND seq BETWEEN ? AND ? ORDER BY seq DESC LIMIT ?`;
  if (query) values.unshift(query);
  return ({ first, last }, limit) => database.column(sql, ...values, first, last, limit);
}

function holdsAll(index: JournalIndex, seq: number, terms: string[]): boolean {
  const record = recordOf<"decision">(index, seq);
  const text = record ? textOf(record.body) : "";
  return terms.every((term) => text.includes(term));
}

/** Up to `limit` of them, and where the next page starts if there is one. */
export async function pageOfActions(
  index: JournalIndex,
  wanted: Wanted,
  limit: number,
  signal?: AbortSignal,
): Promise<{ found: number[]; next?: number }> {
  const found: number[] = [];
  for await (const numbers of findActions(index, wanted, Math.max(limit + 1, 32), signal)) {
    if (found.push(...numbers) > limit) return { found: found.slice(0, limit), next: found[limit - 1] };
  }
  return { found };
}
