import { Hono } from "hono";
import type { RuleBook } from "#model/api.ts";
import { described } from "#server/http/described.ts";
import type { Routes } from "#server/services.ts";
import { ruleHits } from "#server/views/totals.ts";

/** What is left after this is read in the background. */
const CATCH_UP_MS = 20;

const routes: Routes = ({ live, index }) =>
  new Hono()
    .get("/api/rules", described({ summary: "The policy in force, with hit counts and grants" }), (context) => {
      live.catchUp(CATCH_UP_MS);
      const { policy, history } = live.guard;
      const operations = index.database.all<{ id: string; count: number }>("SELECT op AS id, count FROM operations");
      return context.json<RuleBook>({
        fingerprint: policy.fingerprint,
        knowledge: policy.knowledge,
        hits: Object.fromEntries([...operations, ...ruleHits(index.database)].map(({ id, count }) => [id, count])),
        grants: history.grants.inForce(Date.now()),
      });
    })
    .get("/api/rv/status", described({ summary: "The monitors' state" }), (context) => {
      live.catchUp(CATCH_UP_MS);
      return context.json(live.guard.history.status(live.guard.policy, Date.now()));
    });

export default routes;
