import type { ActionFilter } from "#model/api.ts";
import type { Verdict } from "#model/decision.ts";
import type { Database } from "./database.ts";
import { candidatesOn, firstLoose, shelfAt } from "./shelves.ts";
import { type Facet, facetClue, wordClues } from "./signature.ts";

/** With no more actions than this left by the filters, reading their texts beats reading every shelf. */
const FEW = 3000;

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

/** Lists the matches in the newest stretch of a range, newest first, with bounded work. `first` is where it ends. */
export type Plan = (range: Range, step: number) => { found: number[]; first: number };

/** What the filters come to in SQL on `actions`, and on the shelves. */
interface Narrowing {
  where: string;
  values: (string | number)[];
  access: string;
  facets: Facet[];
  /** No more actions than this pass. */
  most: number;
}

export function planFor(database: Database, filter: ActionFilter, words: string[]): Plan {
  const { where, values, access, facets, most } = narrow(database, filter);
  const texts = words.length > 0 ? "CROSS JOIN texts USING (seq)" : "";
  const passes = [where, ...words.map(() => "instr(text, ?)")].join(" AND ");
  const clues = [...(facets.length > 0 ? [facetClue(facets)] : []), ...words.flatMap(wordClues)];

  return ({ first, last }, step) => {
    const isWide = words.length > 0 && most > FEW;
    const shelf = isWide ? shelfAt(database, last) : undefined;
    const start = isWide ? Math.max(first, shelf?.first ?? firstLoose(database)) : first;
    const candidates = shelf && candidatesOn(database, shelf, clues).filter((seq) => seq >= start && seq <= last);
    if (candidates?.length === 0) return { found: [], first: start };
    const found = candidates
      ? database.column<number>(
          `SELECT seq FROM json_each(?) CROSS JOIN texts ON seq = value CROSS JOIN actions NOT INDEXED USING (seq)
           WHERE ${passes} LIMIT ?`,
          ...[JSON.stringify(candidates), ...values, ...words, step],
        )
      : database.column<number>(
          `SELECT seq FROM actions ${access} ${texts} WHERE ${passes} AND seq BETWEEN ? AND ? ORDER BY seq DESC LIMIT ?`,
          ...[...values, ...words, start, last, step],
        );
    return { found, first: found[step - 1] ?? start };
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
