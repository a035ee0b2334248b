import type { PrincipalKind } from "./call.ts";
import type { Cause, Decision, Risk, Verdict } from "./decision.ts";
import type { Language } from "./language.ts";
import { type Bodies, type Outcome, RESOLUTIONS } from "./record.ts";

export const STATUSES = [
  "pending_approval",
  "approved",
  "rejected",
  "blocked",
  "executing",
  "executed",
  "failed",
] as const;
export type Status = (typeof STATUSES)[number];

/** How an ask ended. `gateway_lost` is concluded by the server, when the asking gateway is gone. */
export const ENDINGS = [...RESOLUTIONS, "gateway_lost"] as const;
export type Ending = (typeof ENDINGS)[number];

/** One row of a list. Times are ISO 8601. */
export interface ActionSummary {
  action_id: string;
  /** The sequence number of the event that created it; lists are ordered and paged by it. */
  seq: number;
  created_at: string;
  status: Status;
  resolution?: Ending;
  expires_at?: string;
  resolved_at?: string;
  finished_at?: string;
  /** How long the tool took, as its host reports it. */
  ran_ms?: number;
  tool: string;
  /** The command, or the deciding effect's target, cut to 200 characters. */
  subject: string;
  /** The call as a short sentence, such as "Read notes.md". */
  sentence: Record<Language, string>;
  agent: string;
  session: string;
  parent_session?: string;
  run_id: string;
  principal: { id: string; kind: PrincipalKind; channel?: string; chat?: string };
  micros: number;
  /** Earlier actions named as causes by its findings. */
  causes?: string[];
  /** Those causes with their steps, and the calls whose results held its targets, as step `source`. */
  links?: Cause[];
  decision: Pick<Decision, "rule_ids" | "policy_decision" | "would"> & {
    action: Verdict;
    risk: Risk;
    /** In English, with whole paths. `reasons` has every language, with paths from the workspace or `~` on. */
    reason: string;
    reasons: Record<Language, string>;
  };
}

export interface Action extends ActionSummary {
  /** The decision record as the journal holds it. */
  record: Bodies["decision"];
  /** One for each of the record's findings, in order. */
  explanations: { reason: Record<Language, string>; rationale: Record<Language, string>; source: string }[];
  /** One for each of the record's effects, in order. */
  effect_sentences: Record<Language, string>[];
  /** The actions that `links` names, oldest first. */
  earlier: ActionSummary[];
  /** The masked prompt of its run. */
  prompt?: string;
  outcome?: Outcome;
  /** The narrowest pack entry that would allow it, or why none can. Absent for an allowed call. */
  remedy?: { pack: string } | { impossible: Record<Language, string> };
}

export function statusOf(verdict: Verdict, ending?: Ending, outcome?: Outcome["status"]): Status {
  if (verdict === "block") return "blocked";
  if (ending && !isApproval(ending)) return "rejected";
  if (outcome) return outcome === "executed" ? "executed" : "failed";
  if (verdict === "allow") return "executing";
  return ending ? "approved" : "pending_approval";
}

export function isApproval(ending: Ending): boolean {
  return ending === "allow-once" || ending === "allow-always";
}
