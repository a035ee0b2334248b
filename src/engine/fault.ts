import type { Decision, Finding } from "#model/decision.ts";
import type { Policy } from "./policy.ts";
import { EFFECT_OF } from "./verdict.ts";

/** Turns a decision into an ask that nothing lifts. A block stays a block. */
export function askBecause(decision: Decision, code: string, args: Finding["args"]): Decision {
  if (decision.action === "block") return decision;
  const fault: Finding = {
    id: code,
    kind: "fault",
    verdict: "ask",
    risk: "high",
    standing: "decided",
    effect: 0,
    args,
  };
  const { offer: _offer, would: _would, ...rest } = decision;
  return {
    ...rest,
    action: "ask",
    risk: fault.risk,
    reason: decision.action === "ask" ? decision.reason : { code, args },
    rule_ids: decision.action === "ask" ? [...decision.rule_ids, code] : [code],
    findings: decision.action === "ask" ? [...decision.findings, fault] : [fault, ...decision.findings],
    policy_decision: { ...decision.policy_decision, effect: EFFECT_OF.ask },
  };
}

/** The decision for a call that the engine could not judge at all. */
export function unjudged(tool: string, policy: Policy, code: string, args: Finding["args"]): Decision {
  const blank: Decision = {
    action: "allow",
    risk: "low",
    reason: { code, args },
    rule_ids: [],
    findings: [],
    semantics: {
      intent: "unknown.tool",
      purpose: [],
      entities: {},
      constraints: [],
      labels: {},
      classification: "internal",
      confidence: 0,
    },
    trace: { effects: [{ op: "unknown.tool", target: tool }], missing: ["operation"] },
    policy_decision: {
      effect: EFFECT_OF.allow,
      match_status: "unknown",
      missing_features: ["operation"],
      requested_delta: [],
      excessive_permissions: [],
      combo_violations: [],
      policy_version: policy.fingerprint,
    },
  };
  return policy.profile === "observe" ? { ...blank, would: "ask" } : askBecause(blank, code, args);
}
