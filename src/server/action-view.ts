import type { Policy } from "#engine/policy.ts";
import { sayEffect, sayReason } from "#engine/wording.ts";
import { type ActionSummary, statusOf } from "#model/action.ts";
import type { Entry } from "#model/record.ts";

/** A decision record as a row of the list. */
export function summarise({ at, body }: Entry<"decision">, seq: number, policy: Policy): ActionSummary {
  const { action_id, call, decision, micros } = body;
  const { action, risk, rule_ids, policy_decision, trace, findings } = decision;
  const effect = trace.effects[findings[0]?.effect ?? 0] ?? { op: "program.run", target: call.tool };
  const reasons = { en: sayReason(decision.reason, policy, "en"), zh: sayReason(decision.reason, policy, "zh") };
  return {
    action_id,
    seq,
    micros,
    created_at: new Date(at).toISOString(),
    status: statusOf(action),
    tool: call.tool,
    subject: String(call.params.command ?? effect.target).slice(0, 200),
    sentence: { en: sayEffect(effect, policy, "en"), zh: sayEffect(effect, policy, "zh") },
    agent: call.agent,
    session: call.session,
    run_id: call.run_id,
    principal: call.principal,
    decision: { action, risk, rule_ids, policy_decision, reasons, reason: reasons.en },
  };
}
