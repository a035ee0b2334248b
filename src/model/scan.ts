import type { Language } from "./language.ts";

export const SCAN_FORMAT = 1;

/** Worst first. */
export const SEVERITIES = ["critical", "high", "medium", "low", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const REPORT_FORMATS = ["json", "html", "pdf", "sarif"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export type Bilingual = Record<Language, string>;

/** `unknown` could not be judged and `skipped` was not asked for. Neither is a pass. */
export type CheckStatus = "pass" | "fail" | "unknown" | "skipped";

export type Category =
  "config" | "channels" | "gateway" | "sandbox" | "tools" | "hooks" | "ports" | "user" | "dependencies";

/** One thing that a check saw. Secrets are masked. */
export interface Evidence<Text = string> {
  /** A config key, or what was looked at on the host. */
  key: string;
  /** The effective value. */
  value: string;
  source: "file" | "default" | "variable" | "host";
  /** The variables that the value comes from. */
  variables?: string[];
  /** Where the value is written or, for a default, where it would go. */
  file?: string;
  line?: number;
  /** What it means in this set-up. */
  note?: Text;
}

/** An edit of the config. Without `value` it removes the key. */
export interface Change {
  path: (string | number)[];
  /** `path`, as OpenClaw spells it. */
  key: string;
  value?: unknown;
  /** The file to edit, which may be an included one. */
  file: string;
}

export interface Fix<Text = string> {
  changes: Change[];
  /** New random secrets that the changes refer to, by variable name. They belong in OpenClaw's `.env`. */
  new_secrets: string[];
  /** Secrets to move out of the config, from `path` to the variable. */
  moved_secrets: { path: Change["path"]; variable: string }[];
  commands: string[];
  /** What must be in place first. */
  needs?: Text;
  /** What will stop working. */
  breaks?: Text;
}

export interface Check<Text = string> {
  check_id: string;
  category: Category;
  title: Text;
  status: CheckStatus;
  severity: Severity;
  /** Why it matters here or, when it could not be judged, why not. */
  description: Text;
  recommendation: Text;
  evidence: Evidence<Text>[];
  /** The step of the hardening ladder that it belongs to. */
  step?: number;
  fix?: Fix<Text>;
}

export interface LadderStep {
  step: number;
  title: string;
  status: "done" | "open" | "unknown";
  /** The ids of the findings that keep it open. */
  open: string[];
}

/** A scan as it is kept, in every language. */
export interface Scan {
  format: typeof SCAN_FORMAT;
  scan_id: string;
  generated_at: string;
  config_path: string;
  /** Changes whenever the config or one of its includes does. */
  config_digest: string;
  duration_ms: number;
  checks: Check<Bilingual>[];
  /** Against the scan of this config before it. */
  since_last?: { generated_at: string; new: string[]; fixed: string[] };
}

/** A scan in one language: the JSON report, and the answer of `/api/baseline/latest` and `/api/baseline/run`. */
export interface Report extends Omit<Scan, "checks"> {
  language: Language;
  /** Findings by severity. */
  summary: Record<Severity, number>;
  /** Every check, worst first. */
  checks: Check[];
  /** The risks that were found. Checks that could not be judged stay in `checks`, and `scan-incomplete` names them here. */
  findings: Check[];
  /** `reached` counts the steps that are done, from the first on. */
  ladder: { reached: number; steps: LadderStep[] };
}

export interface ScanSummary extends Pick<Report, "scan_id" | "generated_at" | "summary"> {}

/** The records that the baseline scan and the access map write. */
export interface ScanBodies {
  /** `sha256` is that of the kept scan's file. */
  scan: { scan_id: string; sha256: string; config_path: string; summary: Record<Severity, number> };
  /** A stranger asked to pair. The code is never recorded. */
  pairing: { channel: string; account: string; sender: string; requested_at: number };
  /** Who can reach which agent has changed. Each line is one way in. */
  access: { added: string[]; removed: string[] };
}
