import { setImmediate } from "node:timers/promises";
import { Hono } from "hono";
import type { LiveGuard } from "#guard/live-guard.ts";
import type { RuleBook } from "#model/api.ts";
import { described } from "#server/http/described.ts";
import type { Routes } from "#server/services.ts";
import { ruleHits } from "#server/views/totals.ts";

const SLICE_MS = 10;
const MOST_WAIT_MS = 1000;

/** Reads what the gateways have added. What is left after a second goes on in the background. */
async function catchUp(live: LiveGuard): Promise<void> {
  const deadline = performance.now() + MOST_WAIT_MS;
  while (!live.catchUp(SLICE_MS) && performance.now() < deadline) await setImmediate();
}

const routes: Routes = ({ live, index }) =>
  new Hono()
    .get("/api/rules", described({ summary: "The policy in force, with hit counts and grants" }), async (context) => {
      await catchUp(live);
      const { policy, history } = live.guard;
      const operations = index.database.all<{ id: string; count: number }>("SELECT op AS id, count FROM operations");
      return context.json<RuleBook>({
        fingerprint: policy.fingerprint,
        knowledge: policy.knowledge,
        hits: Object.fromEntries([...operations, ...ruleHits(index.database)].map(({ id, count }) => [id, count])),
        grants: history.grants.inForce(Date.now()),
      });
    })
    .get("/api/rv/status", described({ summary: "The monitors' state" }), async (context) => {
      await catchUp(live);
      return context.json(live.guard.history.status(live.guard.policy, Date.now()));
    });

export default routes;
