import { byOperation, type CompiledMatcher, compileMatcher, explain, holds } from "#engine/conditions.ts";
import { findingOf } from "#engine/finding.ts";
import { compiled } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Finding } from "#model/decision.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Rule } from "#model/policy/rule.ts";
import type { Effect } from "#model/trace.ts";

interface CompiledRule {
  rule: Rule;
  matcher: CompiledMatcher;
}

const rulesFor = compiled((policy) => {
  const rules = policy.knowledge.rules.filter(({ when }) =>
    listOf(when.profile ?? policy.profile).includes(policy.profile),
  );
  const select = byOperation(policy, rules, (rule) => rule.when);
  const index = new Map<string, CompiledRule[]>();
  const compile = (op: string): CompiledRule[] => select(op).map((rule) => ({ rule, matcher: compileMatcher(rule) }));
  return (op: string): CompiledRule[] => index.getOrInsertComputed(op, compile);
});

export function matchRules(effects: Effect[], scene: Scene): Finding[] {
  const findings: Finding[] = [];
  for (let index = 0; index < effects.length; index++) findings.push(...matchEffect(effects, index, scene));
  return findings;
}

function matchEffect(effects: Effect[], index: number, scene: Scene): Finding[] {
  const effect = effects[index] as Effect;
  const findings: Finding[] = [];
  const replaced: string[] = [];
  for (const { rule, matcher } of rulesFor(scene.policy)(effect.op)) {
    const truth = holds(matcher, effect, scene);
    if (truth === false) continue;
    const finding = findingOf(rule, rule.protects ? "protection" : "rule", effects, index, scene);
    finding.clauses = explain(matcher, effect, scene);
    if (truth === null) finding.standing = "unevaluated";
    else replaced.push(...listOf(rule.replaces));
    findings.push(finding);
  }
  if (findings.length === 0) return findings;

  for (const finding of findings) {
    if (finding.kind === "rule" && replaced.includes(finding.id)) finding.standing = "outranked";
  }
  // A block that might apply is never skipped in silence. Under `strict`, nor is an ask.
  const matters = ({ standing, verdict }: Finding): boolean =>
    standing === "unevaluated" && (verdict === "block" || (verdict === "ask" && scene.policy.profile === "strict"));
  const objects = ({ standing, verdict }: Finding): boolean => standing === "decided" && verdict !== "allow";
  if (findings.some(matters) && !findings.some(objects)) {
    findings.push(findingOf({ id: "unevaluated", effect: "ask", risk: "medium" }, "rule", effects, index, scene));
  }
  return findings;
}
