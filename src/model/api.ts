import type { Action, ActionSummary, Status } from "./action.ts";
import type { AuditReads } from "./audit.ts";
import type { PrincipalKind } from "./call.ts";
import type { Grant, Profile, Verdict } from "./decision.ts";
import type { Language } from "./language.ts";
import type { RvStatus } from "./monitors.ts";
import type { Knowledge } from "./policy/pack.ts";
import type { Heartbeat } from "./record.ts";
import type { Settings } from "./settings.ts";

export const API_LIMITS = {
  /** For each audience: callers without a token, readers, and hook clients. */
  requestsPerSecond: 5000,
  bodyBytes: 4 * 2 ** 20,
  hookBodyBytes: 64 * 2 ** 20,
  /** Rows of one page. */
  page: 1000,
  /** Characters of a search. */
  search: 500,
} as const;

export interface ApiError {
  error: string;
  error_code: string;
  detail: string;
}

export interface Health {
  ok: boolean;
  product: string;
  version: string;
  policy_version: string;
  policy_rule_count: number;
  policy_fingerprint: string;
  /** The demo needs no sign-in. */
  demo: boolean;
  /** How to call this installation's command line, ready to paste, such as `npx openclaw-guard`. */
  command: string;
}

/** The filters of the action list and the export. Times are milliseconds since 1970. */
export interface ActionFilter {
  q?: string;
  /** Under the `observe` profile, the verdict that was not enforced. */
  verdict?: Verdict;
  status?: Status;
  resolution?: string;
  tool?: string;
  agent?: string;
  principal?: string;
  session?: string;
  rule?: string;
  from?: number;
  to?: number;
}

export interface Page<T> {
  items: T[];
  /** Pass as `before` for the next, older page; absent at the end. A long search gives short or empty pages. */
  next?: number;
  /** The last event that the page reflects. Follow `/api/events` from here. */
  seq: number;
}

/** A fault that the dashboard shows until it is mended, such as a pack that does not load. */
export interface Problem {
  message: string;
  /** The message for a Chinese page. The words of the system and of parsers stay in English. */
  zh?: string;
  file?: string;
  line?: number;
}

/** Pushed as the `status` event on connecting and whenever it changes. */
export interface GuardStatus {
  /** Plugins with a fresh heartbeat. Empty means that nothing is guarded. */
  guards: Omit<Heartbeat, "at">[];
  /** When a plugin was last heard from, once none is left. */
  last_heard?: number;
  profile: Profile;
  policy_fingerprint: string;
  settings: Settings;
  packs: string[];
  problems: Problem[];
  /** OpenClaw's Control UI, where cards are answered. */
  control_ui?: string;
  journal: string;
  /** From 0 to 1 while the index catches up with the journal. */
  indexing?: number;
}

export interface Summary extends GuardStatus {
  /** Verdicts count as the filter finds them. Of `ask` and `block`, the `would_` counts were not enforced. */
  counts: Record<Verdict | "would_ask" | "would_block" | "total" | "pending" | "no_approver", number>;
  /** The entries that asked or blocked most. `title` is the reason of the latest such action. */
  top_rules: { id: string; count: number; title: Record<Language, string> }[];
  /** The values that the filters can take. */
  facets: Record<"tool" | "agent" | "principal", string[]>;
}

/** Columns of equal length, as uPlot takes them. Null is a time when no guard ran. */
export interface Series {
  /** The start of each bucket, in seconds since 1970. */
  time: number[];
  allow: (number | null)[];
  ask: (number | null)[];
  block: (number | null)[];
  mean_micros: (number | null)[];
  max_micros: (number | null)[];
}

export interface SessionSummary {
  session: string;
  agent: string;
  parent_session?: string;
  principal: { id: string; kind: PrincipalKind };
  /** The start of its first prompt. */
  title: string;
  started_at: number;
  last_at: number;
  counts: Record<Verdict, number>;
}

/** The prompt that began a run. */
export interface RunHead {
  seq: number;
  run_id: string;
  session: string;
  parent_session?: string;
  at: number;
  kind: PrincipalKind;
  prompt: string;
}

/** A page of the calls of a root session and of its subagents' sessions, newest first. */
export interface Timeline extends Page<ActionSummary> {
  session: SessionSummary;
  /** The runs that began within the page, and the earlier ones that its calls belong to. */
  runs: RunHead[];
}

export interface RuleBook {
  fingerprint: string;
  knowledge: Knowledge;
  /** How many actions each entry decided, and how many had each operation, by id. */
  hits: Record<string, number>;
  grants: Grant[];
}

/** The JSON of each GET route that the dashboard reads. */
export interface Reads extends AuditReads {
  "/api/health": Health;
  "/api/summary": Summary;
  /** Takes an `ActionFilter`, `before` and `limit`. */
  "/api/actions": Page<ActionSummary>;
  "/api/actions/:id": { action: Action };
  /** Takes `from` and `to`. */
  "/api/series": Series;
  /** Takes `before` and `limit`. */
  "/api/sessions": Page<SessionSummary>;
  /** Takes `session`, which may be a subagent's, `before` and `limit`. */
  "/api/timeline": Timeline;
  "/api/rv/status": RvStatus;
  "/api/rules": RuleBook;
}

/** The data of each event of `/api/events`. Only `action.*` events have an id. */
export interface Events {
  "action.created": ActionSummary;
  "action.resolved": ActionSummary;
  "action.updated": ActionSummary;
  "action.timeout": ActionSummary;
  status: GuardStatus;
  /** The reader's position belongs to another index, or is past `max_replay`. It must load its lists anew; the stream goes on from `seq`. */
  reset: { seq: number };
  /** Every few seconds, so that a dead connection shows. `now` lets countdowns correct for the reader's clock. */
  ping: { now: number };
}
