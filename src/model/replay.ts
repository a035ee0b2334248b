import type { Problem } from "./api.ts";
import type { Params, PrincipalKind } from "./call.ts";
import type { Verdict } from "./decision.ts";
import type { Language } from "./language.ts";

/** A verdict with its reason. Under the `observe` profile it is the verdict that would have been enforced. */
export interface Ruling {
  verdict: Verdict;
  rule_ids: string[];
  reasons: Record<Language, string>;
}

/** In the order in which a report lists them. `relaxed` is a block that becomes an ask. */
export const CHANGES = ["allowed", "relaxed", "blocked", "asked", "cannot_tell"] as const;
export type Change = (typeof CHANGES)[number];

export const CHANGE_TITLES: Record<Change, Record<Language, string>> = {
  allowed: { en: "Newly allowed", zh: "改为允许" },
  relaxed: { en: "Asks instead of blocking", zh: "由拦截改为询问" },
  blocked: { en: "Newly blocked", zh: "改为拦截" },
  asked: { en: "Newly asked about", zh: "改为询问" },
  cannot_tell: { en: "Cannot tell", zh: "无法判断" },
};

/** Calls that read the same and change in the same way. It names the latest of them. */
export interface ChangedCalls {
  change: Change;
  count: number;
  /** Absent for a call that is not in the record. */
  action_id?: string;
  at: number;
  tool: string;
  /** The command or the deciding target, masked and cut. */
  subject: string;
  before: Ruling;
  /** Absent where replay cannot tell; `missing` then says what the record lacks. */
  after?: Ruling;
  missing?: Record<Language, string>;
}

export interface ReplayReport {
  calls: number;
  counts: Record<Change | "same", number>;
  /** Newly allowed calls first. */
  changes: ChangedCalls[];
  /** Calls that `counts` includes and `changes` had no room for. */
  unlisted: number;
  /** Lines of the journal that are not records. */
  unreadable: number;
  seconds: number;
}

/** A pack with `problems` is not tried. `replaces` names the saved packs that it was taken as a new version of. */
export type Tried<T> = { problems: Problem[] } | (T & { replaces: string[] });

/** `POST /api/replay`. Without a pack, each call is judged under the policy that decided it. */
interface ReplayRequest {
  pack?: string;
}
/** `folder` is where packs are saved. */
export type ReplayAnswer = Tried<{ report: ReplayReport; folder: string }>;
/** With `Accept: application/x-ndjson` the answer is the last line, after lines that say how far it is, from 0 to 1. */
export type ReplayLine = { progress: number } | ReplayAnswer;

/** `POST /api/replay/trial`: one call in a new conversation. It is neither run nor recorded. */
export interface TrialRequest extends ReplayRequest {
  tool: string;
  params: Params;
  prompt?: string;
  as?: PrincipalKind;
}
/** Under the policy in force, and with the pack added. */
export type TrialAnswer = Tried<{ before: Ruling; after: Ruling }>;

/** An exception for an ask that the user keeps approving, or that nobody could answer. */
export interface Suggestion {
  id: string;
  /** What it would allow, such as "Delete /srv/cache". */
  sentence: Record<Language, string>;
  /** The entries whose asks it lifts. */
  rule_ids: string[];
  approved: number;
  no_approver: number;
  /** The latest of those calls. */
  action_id: string;
  /** To copy into a file in `folder`. `/replay?pack=…` shows its whole effect. */
  pack: string;
  /** Recorded calls that it turns from ask to allow, by replay. */
  allows: number;
}

/** `GET /api/suggestions`, the most useful first. It replays the record, so load it after the rest of a page. */
export interface Suggestions {
  suggestions: Suggestion[];
  /** Where packs are saved. */
  folder: string;
}
