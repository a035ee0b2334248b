import type { ActionFilter } from "#model/api.ts";
import type { Verdict } from "#model/decision.ts";
import type { Database } from "./database.ts";
import { candidateQuery, type Facet, partOf } from "./search.ts";

/** With no more actions than this left by the filters, reading them all beats the trigram index. */
const FEW = 300;
/** The most matches of the trigram index that one stretch holds against the filters. */
const MOST_HITS = 2000;

/** A verdict that the `observe` profile did not enforce is found as the lists show it. */
const KIND_FILTERS = {
  verdict: "coalesce(would, verdict) = ?",
  status: "status = ?",
  resolution: "resolution = ?",
  tool: "tool = ?",
  agent: "agent = ?",
  principal: "principal = ?",
  rule: "EXISTS (SELECT 1 FROM json_each(rules) WHERE value = ?)",
};

/** Line numbers, both ends included. */
export interface Range {
  first: number;
  last: number;
}

/** Lists the candidates in the newest stretch of a range, newest first, with bounded work. `first` is where it ends. */
export type Plan = (range: Range, step: number) => { candidates: number[]; first: number };

/** What the filters come to in SQL on `actions`, and in the trigram index. */
interface Narrowing {
  where: string;
  values: (string | number)[];
  access: string;
  facets: Facet[];
  /** No more actions than this pass. */
  most: number;
}

export function planFor(database: Database, filter: ActionFilter, terms: string[], isStrict: boolean): Plan {
  const { where, values, access, facets, most } = narrow(database, filter);
  let limit = 0;
  return ({ first, last }, step) => {
    const part = partOf(last);
    const query = most > FEW && candidateQuery(terms, [part.facet, ...facets], isStrict);
    if (!query) {
      const candidates = database.column<number>(
        `SELECT seq FROM actions ${access} WHERE ${where} AND seq BETWEEN ? AND ? ORDER BY seq DESC LIMIT ?`,
        ...[...values, first, last, step],
      );
      return { candidates, first: candidates[step - 1] ?? first };
    }
    // It starts small, since what a full page leaves over was fetched in vain.
    limit = Math.min(2 * limit || step, MOST_HITS);
    // FTS5 seeks only to bounds that are integers, and Node binds numbers as floats.
    const hits = database.get(
      `SELECT json_group_array(seq ORDER BY seq DESC) FILTER (WHERE ${where}) AS passed, count(*) AS count, min(seq) AS first
       FROM (SELECT rowid AS hit FROM search WHERE search MATCH ? AND rowid >= CAST(? AS INT) AND rowid <= CAST(? AS INT)
             ORDER BY rowid DESC LIMIT ?) CROSS JOIN actions NOT INDEXED ON seq = hit`,
      ...[...values, query, Math.max(first, part.first), last, limit],
    ) as { passed: string; count: number; first: number };
    return { candidates: JSON.parse(hits.passed), first: hits.count === limit ? hits.first : part.first };
  };
}

/** Each way of access seeks; none walks past actions that the filters refuse. */
function narrow(database: Database, filter: ActionFilter): Narrowing {
  const conditions = ["at BETWEEN ? AND ?"];
  const values: (string | number)[] = [filter.from ?? 0, filter.to ?? Number.MAX_SAFE_INTEGER];
  const facets: Facet[] = [];
  let most = Infinity;
  let access = "NOT INDEXED";

  const given = (Object.keys(KIND_FILTERS) as (keyof typeof KIND_FILTERS)[]).filter(
    (name) => filter[name] !== undefined,
  );
  const byKind = given.length > 0;
  if (byKind) {
    const kinds = database.get<{ ids: string; count: number; verdicts: string }>(
      `SELECT json_group_array(id) AS ids, total(count) AS count,
         json_group_array(DISTINCT coalesce(would, verdict)) AS verdicts
       FROM kinds WHERE count > 0 AND ${given.map((name) => KIND_FILTERS[name]).join(" AND ")}`,
      ...given.map((name) => filter[name] as string),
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
  return { where: conditions.join(" AND "), values, access, facets, most };
}
