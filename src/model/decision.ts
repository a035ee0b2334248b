import type { Semantics, Trace } from "./trace.ts";

export const VERDICTS = ["allow", "ask", "block"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const RISKS = ["low", "medium", "high", "critical"] as const;
export type Risk = (typeof RISKS)[number];

export const PROFILES = ["balanced", "strict", "observe"] as const;
export type Profile = (typeof PROFILES)[number];

/** `code` names a rule, relation, chain or message of the policy, whose text `args` fill in. */
export interface Reason {
  code: string;
  args: Record<string, string>;
}

export interface Clause {
  fact: string;
  expected: string[];
  /** Null where the fact is missing. */
  observed: string[] | null;
  /** True for a clause under `unless`. */
  negated?: boolean;
}

/** An earlier call that led to a finding. */
export interface Cause {
  action_id: string;
  /** The chain's step, or `source` for the text that a target came from. */
  step: string;
  /** The path, address or masked secret that links it to the next step. */
  value: string;
}

export type FindingKind =
  "rule" | "protection" | "relation" | "chain" | "permission" | "grant" | "exception" | "fault" | "advice";

/** What one entry of the policy says about a call. */
export interface Finding {
  id: string;
  kind: FindingKind;
  verdict: Verdict;
  risk: Risk;
  standing: "decided" | "outranked" | "unevaluated";
  /** Index into the trace's effects. */
  effect: number;
  args: Reason["args"];
  clauses?: Clause[];
  causes?: Cause[];
}

export interface PolicyDecision {
  effect: "auto_allow_audit" | "openclaw_approval" | "block";
  match_status: "matched" | "partial" | "unknown" | "conflict";
  missing_features: string[];
  /** Operations that the call requests and the principal does not hold. */
  requested_delta: string[];
  /** Operations that the call requests and the user's task does not need. */
  excessive_permissions: string[];
  /** Relations that the call violates. */
  combo_violations: string[];
  /** The policy's fingerprint. */
  policy_version: string;
}

/** What "allow always" would cover, beside the principal and agent of the call. */
export interface GrantScope {
  op: string;
  target: string;
  /** The entries whose asks it answers. Any other still asks. */
  rules: string[];
}

export interface Decision {
  action: Verdict;
  /** Under the `observe` profile, the verdict that was not enforced. */
  would?: Verdict;
  risk: Risk;
  reason: Reason;
  rule_ids: string[];
  findings: Finding[];
  semantics: Semantics;
  trace: Trace;
  policy_decision: PolicyDecision;
  /** Present when the card may offer "allow always". */
  offer?: GrantScope[];
}

export interface Grant extends GrantScope {
  id: string;
  principal: string;
  agent: string;
  action_id: string;
  expires_at: number;
}
