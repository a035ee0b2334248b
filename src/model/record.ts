import type { Advice } from "./advice.ts";
import type { Problem } from "./api.ts";
import type { Call, Installation, Run } from "./call.ts";
import type { Decision, Grant, Profile } from "./decision.ts";
import type { Observation } from "./observation.ts";
import type { ScanBodies } from "./scan.ts";
import type { SealBodies } from "./seal.ts";
import type { Effect } from "./trace.ts";

export const JOURNAL_VERSION = 1;

export const RESOLUTIONS = ["allow-once", "allow-always", "denied", "timeout", "cancelled", "no_approver"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export type Writer = "plugin" | "server" | "cli";

export interface Outcome {
  status: "executed" | "failed" | "not_run";
  /** The masked start of the result or error. */
  excerpt: string;
  /** The length of the whole result, in characters. */
  size: number;
  duration_ms?: number;
  /** The masked arguments that ran, when another plugin changed them after the verdict. */
  drift?: Call["params"];
}

/** Each record type and its body. All text is masked. */
export interface Bodies extends SealBodies, ScanBodies {
  start: { writer: Writer; pid: number; version: string; installation: Installation };
  stop: { reason: string };
  policy: { fingerprint: string; profile: Profile; packs: string[] };
  run: Run;
  decision: {
    action_id: string;
    call: Call;
    /** Strings in `call.params` that were cut for the record, by dotted path, with their full length. */
    cut?: Record<string, number>;
    decision: Decision;
    observed: Observation[];
    llm?: Advice;
    /** When an ask times out. */
    expires_at?: number;
    /** Microseconds from the call's arrival to its verdict. */
    micros: number;
  };
  resolution: { action_id: string; resolution: Resolution };
  result: Outcome & { action_id: string };
  /** What a result showed, as keyed fingerprints. */
  intake: {
    action_id: string;
    call: Omit<Call, "params">;
    /** The effect that gave the text. */
    effect: Effect;
    /** Secrets in a result that did not come from outside. */
    secrets: string[];
    /** Links, e-mail addresses and account numbers in one that did. */
    addresses: string[];
  };
  /** Keyed notes by which the masker knows its secrets again after a restart. */
  learned: { memos: string[] };
  /** The wall clock jumped to this record's time. */
  clock: { jump_ms: number };
  /** The saved state was unusable. `complete` says whether the journal held all that was needed to rebuild it. */
  recovery: { cause: string; complete: boolean };
  grant: Grant;
  revoke: { grant_id: string };
  /** Records that could not be written. */
  gap: { lost: number; since: number; cause: string };
}

export type RecordType = keyof Bodies;

/** A record without its place in a stream. `at` is milliseconds since 1970. */
export type Entry<T extends RecordType = RecordType> = { [K in T]: { type: K; at: number; body: Bodies[K] } }[T];

interface Envelope {
  v: typeof JOURNAL_VERSION;
  journal: string;
  stream: string;
  /** Counts from 1 in each stream. */
  seq: number;
  /** The SHA-256, in hex, of the exact bytes of the line before, without its newline. Empty on the first line. */
  prev: string;
}

export type JournalRecord<T extends RecordType = RecordType> = Envelope & Entry<T>;

/** What a loaded plugin rewrites every few seconds in `heartbeats/<stream>.json`. */
export interface Heartbeat {
  stream: string;
  at: number;
  pid: number;
  version: string;
  /** False under `openclaw agent --local` and other short-lived hosts. */
  gateway: boolean;
  gateway_port?: number;
  fingerprint: string;
  profile: Profile;
  /** What keeps the guard from working in full, such as a journal that cannot be written. */
  problems: Problem[];
}

export const HEARTBEAT_MS = 3000;
