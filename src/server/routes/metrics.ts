import { Hono } from "hono";
import { ENDINGS, STATUSES } from "#model/action.ts";
import { VERDICTS } from "#model/decision.ts";
import { described } from "#server/http/described.ts";
import { BUCKET_WIDTHS } from "#server/index/schema.ts";
import type { Routes, Services } from "#server/services.ts";
import { ruleHits } from "#server/views/totals.ts";

const MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** A sample's labels in braces, or nothing, and its value. */
type Sample = [labels: string, value: number];

const routes: Routes = (services) =>
  new Hono().get("/metrics", described({ summary: "Prometheus metrics", produces: [MEDIA_TYPE] }), (context) =>
    context.text(exposition(services), 200, { "content-type": MEDIA_TYPE }),
  );

function exposition({ index: { database }, monitor }: Services): string {
  const { guards, problems, indexing = 1 } = monitor.status();
  const by = (column: string, values: readonly string[]): Sample[] =>
    values.map((value) => [
      label(column, value),
      database.column<number>(`SELECT total(count) FROM kinds WHERE ${column} = ?`, value)[0] ?? 0,
    ]);
  const hits = ruleHits(database).map(({ id, count }): Sample => [label("rule", id), count]);
  const [micros = 0] = database.column<number>("SELECT total(micros) FROM buckets WHERE width = ?", BUCKET_WIDTHS[2]);
  return [
    family("decisions_total", "Calls judged, by verdict.", by("verdict", VERDICTS)),
    family("decision_seconds_total", "Time spent judging them.", [["", micros / 1e6]]),
    family("rule_hits_total", "Calls that each entry of the policy decided.", hits),
    family("actions", "Actions by their present status.", by("status", STATUSES)),
    family("approvals", "Asks by how they ended.", by("resolution", ENDINGS)),
    family("gateways", "Running gateways that have the guard loaded.", [
      ["", guards.filter((guard) => guard.gateway).length],
    ]),
    family("problems", "Faults that the dashboard shows.", [["", problems.length]]),
    family("indexed_ratio", "Below 1 while the index catches up, and the counts are too low.", [["", indexing]]),
  ].join("");
}

function family(suffix: string, help: string, samples: Sample[]): string {
  const name = `openclaw_guard_${suffix}`;
  const type = suffix.endsWith("_total") ? "counter" : "gauge";
  const lines = samples.map(([labels, value]) => `${name}${labels} ${value}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${lines.join("")}`;
}

function label(name: string, value: string): string {
  return `{${name}="${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"}`;
}

export default routes;
