import type { Verdict } from "./decision.ts";
import type { Phrase } from "./language.ts";
import type { DataClass } from "./trace.ts";

export type MonitorScope = "session" | "principal";

export interface MonitorStatus {
  chain: string;
  title: Phrase;
  effect: Verdict;
  scope: MonitorScope;
  /** The session key, or the principal, agent and lineage. */
  key: string;
  /** Every step of the chain in order; the matched ones name their action. */
  steps: { name: string; title: Phrase; matched?: { action_id: string; value: string; at: number; count: number } }[];
  /** The index of the step that it waits for. */
  next_step: number;
  expires_at: number;
}

export interface TaintedResource {
  key: string;
  /** A path, or a masked secret. */
  resource: string;
  taint: DataClass | "untrusted";
  action_id: string;
  expires_at: number;
}

/** What a scope still remembers: the calls that can start or continue a chain. */
export interface WindowStatus {
  scope: MonitorScope;
  key: string;
  /** True once a bound was reached, and the state grew coarser and more careful. */
  coarse: boolean;
  entries: { action_id: string; op: string; target: string; at: number }[];
}

export interface RvStatus {
  monitors: MonitorStatus[];
  windows: WindowStatus[];
  tainted: TaintedResource[];
}
