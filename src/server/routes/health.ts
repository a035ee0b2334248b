import { Hono } from "hono";
import type { Health } from "#model/api.ts";
import { PRODUCT, VERSION } from "#model/product.ts";
import { described } from "#server/http/described.ts";
import type { Routes } from "#server/services.ts";

const routes: Routes = ({ live, options }) =>
  new Hono().get("/api/health", described({ summary: "Whether the server runs, and with which policy" }), (context) => {
    const { fingerprint, knowledge } = live.guard.policy;
    return context.json<Health>({
      ok: true,
      product: PRODUCT,
      version: VERSION,
      policy_version: fingerprint,
      policy_rule_count: knowledge.rules.length + knowledge.relations.length + knowledge.chains.length,
      policy_fingerprint: fingerprint,
      demo: options.demo ?? false,
      command: options.command,
    });
  });

export default routes;
