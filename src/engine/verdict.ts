import { type Decision, type Finding, type PolicyDecision, RISKS, type Verdict } from "#model/decision.ts";
import type { Effect, Semantics, Trace } from "#model/trace.ts";
import type { Consultation } from "./pmkb/consult.ts";
import { isOrdinaryAsk, liftFor, offerFor } from "./pmkb/lifts.ts";
import type { Scene } from "./scene.ts";

interface Stages {
  semantics: Semantics;
  trace: Trace;
  consultation: Consultation;
  chains: Finding[];
}

export const EFFECT_OF: Record<Verdict, PolicyDecision["effect"]> = {
  allow: "auto_allow_audit",
  ask: "openclaw_approval",
  block: "block",
};

const WEIGHT: Record<Verdict, number> = { allow: 0, ask: 1, block: 2 };

/** Among findings of one verdict, the first gives the reason: chains and self-protection's asks, then the greater risk. */
function strongestFirst(a: Finding, b: Finding): number {
  const rank = ({ verdict, kind, risk }: Finding): number =>
    WEIGHT[verdict] * 100 +
    (kind === "chain" || (kind === "protection" && verdict !== "block") ? 10 : 0) +
    RISKS.indexOf(risk);
  return rank(b) - rank(a);
}

interface Weighed {
  verdict: Verdict;
  /** The findings that gave the verdict, the strongest first. */
  deciding: Finding[];
  /** Those, and then all the others. */
  findings: Finding[];
}

const nothingFound = (): Weighed => ({ verdict: "allow", deciding: [], findings: [] });

/** A block; then an ask from a chain or self-protection; then a grant or exception; then an ordinary ask; then allow. */
function weigh(findings: Finding[], effects: Effect[], scene: Scene): Weighed {
  for (const finding of findings.filter((candidate) => candidate.standing === "decided" && isOrdinaryAsk(candidate))) {
    const lift = liftFor(finding, effects, scene);
    if (!lift) continue;
    finding.standing = "outranked";
    findings.push(lift);
  }

  const inForce = findings.filter((finding) => finding.standing === "decided").sort(strongestFirst);
  const verdict = inForce[0]?.verdict ?? "allow";
  const deciding = inForce.filter((finding) => finding.verdict === verdict);
  for (const finding of inForce) if (finding.verdict !== verdict) finding.standing = "outranked";
  return { verdict, deciding, findings: [...deciding, ...findings.filter(({ standing }) => standing !== "decided")] };
}

export function reachVerdict({ semantics, trace, consultation, chains }: Stages, scene: Scene): Decision {
  const found = chains.concat(consultation.findings);
  const { verdict, deciding, findings } = found.length > 0 ? weigh(found, trace.effects, scene) : nothingFound();
  const [first] = deciding;
  const action = scene.policy.profile === "observe" ? "allow" : verdict;
  const decision: Decision = {
    action,
    risk: first?.risk ?? "low",
    reason: first ? { code: reasonCodeOf(first), args: first.args } : { code: "allowed", args: {} },
    rule_ids: first ? [...new Set(deciding.map((finding) => finding.id))] : [],
    findings,
    semantics,
    trace,
    policy_decision: { effect: EFFECT_OF[action], policy_version: scene.policy.fingerprint, ...consultation.summary },
  };
  if (action !== verdict) decision.would = verdict;
  const offer = action === "ask" && offerFor(deciding, trace.effects);
  if (offer) decision.offer = offer;
  return decision;
}

/** Grants and exceptions have no sentence of their own. */
export function reasonCodeOf({ kind, id }: Finding): string {
  if (kind === "grant") return "granted";
  return kind === "exception" ? "excepted" : id;
}
