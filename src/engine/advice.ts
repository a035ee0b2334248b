import type { Advice } from "#model/advice.ts";
import { type Decision, type Finding, VERDICTS } from "#model/decision.ts";
import type { Policy } from "./policy.ts";
import { EFFECT_OF } from "./verdict.ts";

/** Operations whose real effects local analysis can miss. */
const OPAQUE = new Set(["code.run", "script.run", "browser.act", "device.control"]);

/** Whether local rules are unsure enough of a call for a model's opinion to be worth its wait. */
export function isUnsure({ action, would, policy_decision, trace, findings }: Decision): boolean {
  if ((would ?? action) === "block" || findings.some(({ kind }) => kind === "grant" || kind === "exception"))
    return false;
  return policy_decision.match_status !== "matched" || trace.effects.some(({ op }) => OPAQUE.has(op));
}

/** Advice can add labels and raise the verdict, never lower it. Advice that failed leaves only a note in the trace. */
export function applyAdvice(decision: Decision, advice: Advice, { profile }: Policy): Decision {
  const { semantics } = decision;
  const noted = { ...semantics, constraints: [...semantics.constraints, `llm:${advice.outcome}`] };
  if (advice.outcome !== "answered") return { ...decision, semantics: noted };

  const base = [...new Set([...(semantics.labels.base ?? []), ...advice.labels])];
  const labelled = { ...decision, semantics: { ...noted, labels: { ...semantics.labels, base } } };
  const { verdict } = advice;
  if (VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(decision.would ?? decision.action)) return labelled;

  const args = { model: advice.model, advice: advice.reason };
  const raised: Finding = {
    id: "llm-advice",
    kind: "advice",
    verdict,
    risk: "high",
    standing: "decided",
    effect: 0,
    args,
  };
  const outranked = decision.findings.map(
    (finding): Finding => (finding.standing === "decided" ? { ...finding, standing: "outranked" } : finding),
  );
  const action = profile === "observe" ? "allow" : verdict;
  return {
    ...labelled,
    action,
    would: action === verdict ? undefined : verdict,
    risk: raised.risk,
    reason: { code: raised.id, args },
    rule_ids: [raised.id],
    findings: [raised, ...outranked],
    policy_decision: { ...decision.policy_decision, effect: EFFECT_OF[action] },
    offer: undefined,
  };
}
