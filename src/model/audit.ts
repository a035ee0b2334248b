import type { ActionSummary } from "./action.ts";
import type { Page } from "./api.ts";
import type { RecordType } from "./record.ts";
import type { Mark } from "./seal.ts";

export const INTEGRITY_STATES = ["verified", "pruned", "unchecked", "unreadable", "invalid"] as const;
export type IntegrityState = (typeof INTEGRITY_STATES)[number];

/** Each reason why records are not verified, and the state that it puts them in. */
export const CAUSES = {
  pruned: "pruned",
  unsigned: "unchecked",
  torn: "unchecked",
  "power-cut": "unchecked",
  "open-end": "unchecked",
  garbled: "unreadable",
  "no-access": "unreadable",
  altered: "invalid",
  missing: "invalid",
  misplaced: "invalid",
  "bad-signature": "invalid",
  "other-key": "invalid",
  cut: "invalid",
  "no-head": "invalid",
  "past-end": "invalid",
} as const satisfies Record<string, IntegrityState>;
export type Cause = keyof typeof CAUSES;

/** Records `from` to `to` of one stream. `to` is `from - 1` for a fault that lies between two records. */
export interface Fault {
  stream: string;
  from: number;
  to: number;
  state: IntegrityState;
  cause: Cause;
  /** Where it showed: a segment's path under the journal folder, or the export, and the line from 1. */
  file?: string;
  line?: number;
}

export interface Integrity {
  journal: string;
  /** The key that signatures were checked against, in hex. */
  public_key: string;
  /** False when anything is invalid or unreadable. */
  ok: boolean;
  streams: number;
  counts: Record<IntegrityState, number>;
  /** The whole record, stream after stream, as runs of one state. */
  ranges: { state: IntegrityState; records: number }[];
  /** The first hundred, damage first. */
  faults: Fault[];
  /** The last records of the streams that were written last. */
  heads: Mark[];
  /** What signed notes say was pruned: the latest date, and the last removed record of each stream. */
  pruned?: { before: number; through: Record<string, number> };
}

export interface AuditStatus {
  /** The result of the last whole pass; absent until the first has ended. */
  integrity?: Integrity;
  checked_at?: number;
  /** From 0 to 1 while a pass is under way. */
  checking?: number;
  journal: string;
  /** Bytes on disk. */
  size: { journal: number; index: number };
}

/** One entry of the Audit list: an action, or a record that belongs to none, such as a start, a grant or a scan. */
export interface AuditRow {
  /** Rows are ordered and paged by it. */
  id: number;
  at: number;
  type: RecordType;
  stream: string;
  seq: number;
  /** The exact text of its line in the journal; empty when it is no longer there. */
  line: string;
  /** The hash that the next line holds for it, if there is one in its segment. */
  hash?: string;
  /** For a decision. */
  action?: ActionSummary;
}

/** How the index compares with the journal. An index that is merely behind is verified as far as it goes. */
export interface IndexCheck {
  state: "absent" | "verified" | "unreadable" | "invalid";
  /** Rows compared. */
  rows: number;
  /** One sentence that names the first bad row. */
  detail?: string;
}

export const EXPORT_FORMATS = ["jsonl", "json", "csv"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The JSON of the audit routes. `/api/audit/export` takes an `ActionFilter` and `format`, and streams a file. */
export interface AuditReads {
  /** Newest first. Takes an `ActionFilter`, `before` and `limit`; with any filter but time, it lists actions only. */
  "/api/audit/records": Page<AuditRow> & { journal: string };
  "/api/audit/status": AuditStatus;
  /** Takes `stream`, `from` and `limit`. The exact lines from that `seq` on, read from the journal itself. */
  "/api/audit/lines": { lines: string[] };
}

export function isDamage({ state }: { state: string }): boolean {
  return state === "invalid" || state === "unreadable";
}
