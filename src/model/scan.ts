import { type Language, say } from "./language.ts";

export const SCAN_FORMAT = 1;

/** Worst first. */
export const SEVERITIES = ["critical", "high", "medium", "low", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const REPORT_FORMATS = ["json", "html", "pdf", "sarif"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export type Bilingual = Record<Language, string>;

/** `unknown` could not be judged and `skipped` was not asked for. Neither is a pass. */
type CheckStatus = "pass" | "fail" | "unknown" | "skipped";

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

/** An edit of the config: `set` and `unset` act on a key, `add` and `remove` on one entry of a list. */
export interface Change {
  op: "set" | "unset" | "add" | "remove";
  path: (string | number)[];
  value?: unknown;
  /** Where to make it, which may be in an included file. */
  file: string;
  line: number;
}

/** A line for OpenClaw's `.env`: the secret that stands at `from` today or, without `from`, a new random one. */
export interface SecretChange {
  variable: string;
  from?: Change["path"];
}

interface Fix<Text = string> {
  /** `secrets` and `changes` in words, then any commands to run. */
  steps: Text[];
  secrets: SecretChange[];
  changes: Change[];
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
export interface Report extends Omit<Scan, "checks" | "config_digest"> {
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

/** One line of `/api/baseline/scans`. */
export type ScanSummary = Pick<Report, "scan_id" | "generated_at" | "summary">;

/** The records that the baseline scan and the access map write. */
export interface ScanBodies {
  /** `sha256` is that of the kept scan's file. */
  scan: { scan_id: string; sha256: string; config_path: string; summary: Record<Severity, number> };
  /** A stranger asked to pair. The code is never recorded. */
  pairing: { channel: string; account: string; sender: string; requested_at: number };
  /** Who can reach which agent has changed. Each line is one way in. */
  access: { added: string[]; removed: string[] };
}

export const SEVERITY_WORDS: Record<Severity, Bilingual> = {
  critical: { en: "Critical", zh: "严重" },
  high: { en: "High", zh: "高危" },
  medium: { en: "Medium", zh: "中危" },
  low: { en: "Low", zh: "低危" },
  info: { en: "Info", zh: "提示" },
};

/** The words that the page and the reports share. */
export const SCAN_WORDS = {
  ladder: { en: "Hardening ladder", zh: "加固阶梯" },
  findings: { en: "Findings", zh: "发现的问题" },
  none: { en: "No risks were found", zh: "未发现风险" },
  unjudged: { en: "Not judged", zh: "未能判断" },
  pass: { en: "Passed", zh: "已通过" },
  unknown: { en: "Unknown", zh: "未知" },
  skipped: { en: "Skipped", zh: "已跳过" },
  done: { en: "Done", zh: "已完成" },
  open: { en: "{count} to fix", zh: "{count} 项待修复" },
  next: { en: "Next step", zh: "下一步" },
  change: { en: "What to change", zh: "如何修改" },
  needs: { en: "Needs first", zh: "前提条件" },
  breaks: { en: "Will stop working", zh: "修改后将失效" },
  default: { en: "default", zh: "默认值" },
  variable: { en: "from {names}", zh: "来自 {names}" },
} satisfies Record<string, Bilingual>;

/** A file's name, with the folders that lie between it and the config. */
export function shortName(file: string, configPath: string): string {
  const folder = configPath.replace(/[^\\/]*$/, "");
  return file.startsWith(folder) ? file.slice(folder.length) : file;
}

/** Where a value came from, such as `openclaw.json:12 · default`. */
export function originOf({ file, line, source, variables = [] }: Evidence, report: Report): string {
  const how = source === "default" || source === "variable" ? SCAN_WORDS[source] : "";
  const place = file && `${shortName(file, report.config_path)}:${line}`;
  return [place, say(how, report.language, { names: variables.join(", ") })].filter(Boolean).join(" · ");
}
