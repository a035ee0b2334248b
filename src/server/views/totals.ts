import type { Summary } from "#model/api.ts";
import type { Database } from "#server/index/database.ts";
import type { ActionViews } from "./actions.ts";

const TOP_RULES = 8;
const FACET_VALUES = 200;

export function countsOf(database: Database): Summary["counts"] {
  return database.get(
    `SELECT total(count) AS total,
       total(count) FILTER (WHERE coalesce(would, verdict) = 'allow') AS allow,
       total(count) FILTER (WHERE coalesce(would, verdict) = 'ask') AS ask,
       total(count) FILTER (WHERE coalesce(would, verdict) = 'block') AS block,
       total(count) FILTER (WHERE would = 'ask') AS would_ask,
       total(count) FILTER (WHERE would = 'block') AS would_block,
       total(count) FILTER (WHERE status = 'pending_approval') AS pending,
       total(count) FILTER (WHERE resolution = 'no_approver') AS no_approver
     FROM kinds`,
  ) as Summary["counts"];
}

/** How many actions each entry decided. */
export function ruleHits(database: Database): { id: string; count: number }[] {
  return database.all("SELECT value AS id, sum(count) AS count FROM kinds, json_each(rules) GROUP BY value");
}

export function topRules(database: Database, actions: ActionViews): Summary["top_rules"] {
  const rules = database.all<{ id: string; count: number; latest: number }>(
    `SELECT value AS id, sum(count) AS count, max((SELECT max(seq) FROM actions WHERE kind = kinds.id)) AS latest
     FROM kinds, json_each(rules) WHERE coalesce(would, verdict) != 'allow' AND count > 0
     GROUP BY value ORDER BY 2 DESC, 1 LIMIT ?`,
    TOP_RULES,
  );
  return rules.map(({ id, count, latest }) => ({ id, count, title: actions.summary(latest).decision.reasons }));
}

/** The commonest values of each filter, in alphabetical order. */
export function facetsOf(database: Database): Summary["facets"] {
  const valuesOf = (name: keyof Summary["facets"]): string[] =>
    database
      .column<string>(`SELECT ${name} FROM kinds GROUP BY 1 ORDER BY sum(count) DESC LIMIT ?`, FACET_VALUES)
      .sort();
  return { tool: valuesOf("tool"), agent: valuesOf("agent"), principal: valuesOf("principal") };
}
