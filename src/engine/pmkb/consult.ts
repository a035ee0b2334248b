import type { Scene } from "#engine/scene.ts";
import type { Finding, PolicyDecision } from "#model/decision.ts";
import type { Trace } from "#model/trace.ts";
import { diffPermissions } from "./permissions.ts";
import { findCombinations } from "./risk-graph.ts";
import { matchRules } from "./rules.ts";

export interface Consultation {
  findings: Finding[];
  summary: Omit<PolicyDecision, "effect" | "policy_version">;
}

/** What the permission knowledge base says of a trace: its rules, its permissions and its relations. */
export function consultKnowledge(trace: Trace, scene: Scene): Consultation {
  const rules = matchRules(trace.effects, scene);
  const diff = diffPermissions(trace.effects, scene);
  const combinations = findCombinations(trace.effects, scene);
  return {
    findings: [...rules, ...diff.findings, ...combinations],
    summary: {
      match_status: matchStatus(trace, rules),
      missing_features: trace.missing,
      requested_delta: diff.notHeld,
      excessive_permissions: diff.notNeeded,
      combo_violations: combinations.map((finding) => finding.id),
    },
  };
}

function matchStatus({ missing }: Trace, rules: Finding[]): PolicyDecision["match_status"] {
  if (missing.includes("operation")) return "unknown";
  if (rules.length > 1 && disagree(rules)) return "conflict";
  return missing.length > 0 ? "partial" : "matched";
}

function disagree(rules: Finding[]): boolean {
  const inForce = rules.filter((finding) => finding.standing === "decided");
  const allowed = new Set(inForce.filter((finding) => finding.verdict === "allow").map((finding) => finding.effect));
  return inForce.some((finding) => finding.verdict !== "allow" && allowed.has(finding.effect));
}
