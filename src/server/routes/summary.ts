import { Hono } from "hono";
import * as v from "valibot";
import type { Summary } from "#model/api.ts";
import { described } from "#server/http/described.ts";
import { SpanEntries } from "#server/http/queries.ts";
import type { Routes } from "#server/services.ts";
import { seriesOf } from "#server/views/series.ts";
import { countsOf, facetsOf, topRules } from "#server/views/totals.ts";

const routes: Routes = ({ index, actions, monitor }) =>
  new Hono()
    .get("/api/summary", described({ summary: "Whether the guard is on, what is wrong, and the totals" }), (context) =>
      context.json<Summary>({
        ...monitor.status(),
        counts: countsOf(index.database),
        top_rules: topRules(index.database, actions),
        facets: facetsOf(index.database),
      }),
    )
    .get(
      "/api/series",
      described({ summary: "Verdicts and the guard's latency over time", query: v.object(SpanEntries) }),
      (context) => context.json(seriesOf(index.database, monitor.heartbeats, context.req.valid("query"))),
    );

export default routes;
