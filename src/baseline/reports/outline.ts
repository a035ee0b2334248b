import { makeVisible, say } from "#model/language.ts";
import { PRODUCT, VERSION } from "#model/product.ts";
import {
  type Check,
  originOf,
  type Report,
  SCAN_WORDS,
  SEVERITIES,
  SEVERITY_WORDS,
  type Severity,
} from "#model/scan.ts";

export type Tone = Severity | "pass" | "unknown";

export interface Label {
  text: string;
  tone: Tone;
}

export interface Entry {
  id: string;
  label: Label;
  title: string;
  why: string;
  evidence: { setting: string; origin: string; note?: string }[];
  advice: string;
  steps: string[];
  /** What it needs first, and what will stop working. */
  terms: [name: string, text: string][];
}

/** A report as people read it. The terminal, HTML and PDF only draw this. */
export interface Outline {
  title: string;
  subtitle: string;
  counts: (Label & { count: number })[];
  ladder: { heading: string; steps: { title: string; label: Label; next?: string }[] };
  findings: { heading: string; empty: string; change: string; entries: Entry[] };
  /** The checks that were not judged, then those that passed. */
  rest: { heading: string; rows: { label: Label; titles: string[]; reason?: string }[] }[];
}

export const COLOURS: Record<Tone, string> = {
  critical: "#a3121b",
  high: "#c2410c",
  medium: "#875400",
  low: "#2456c9",
  info: "#586271",
  unknown: "#586271",
  pass: "#19703f",
};

export function outlineOf(report: Report): Outline {
  const { language, ladder } = report;
  const word = (key: keyof typeof SCAN_WORDS, count = 0): string => say(SCAN_WORDS[key], language, { count });
  const unjudged = report.checks.filter(({ status }) => status === "unknown" || status === "skipped");
  const passed = report.checks.filter(({ status }) => status === "pass");
  const rest: Outline["rest"] = [
    {
      heading: word("unjudged"),
      rows: [...Map.groupBy(unjudged, ({ description }) => description)].map(([reason, checks]) => ({
        label: { text: word(checks[0]?.status === "skipped" ? "skipped" : "unknown"), tone: "unknown" },
        titles: checks.map(({ title }) => title),
        reason: makeVisible(reason),
      })),
    },
    {
      heading: word("pass"),
      rows: passed.map(({ title }) => ({ label: { text: word("pass"), tone: "pass" }, titles: [title] })),
    },
  ];
  const time = `${report.generated_at.slice(0, 16).replace("T", " ")} UTC`;
  return {
    title: say({ en: "OpenClaw security baseline", zh: "OpenClaw 安全基线报告" }, language),
    subtitle: makeVisible(`${report.config_path} · ${time} · ${PRODUCT} ${VERSION}`),
    counts: SEVERITIES.filter((tone) => tone !== "info" || report.summary.info > 0).map((tone) => ({
      text: SEVERITY_WORDS[tone][language],
      tone,
      count: report.summary[tone],
    })),
    ladder: {
      heading: word("ladder"),
      steps: ladder.steps.map(({ step, title, status, open }) => ({
        title: `${step}. ${title}`,
        label: {
          text: word(status, open.length),
          tone: ({ done: "pass", open: "medium", unknown: "unknown" } as const)[status],
        },
        next: step === ladder.reached + 1 ? word("next") : undefined,
      })),
    },
    findings: {
      heading: word("findings"),
      empty: word("none"),
      change: word("change"),
      entries: report.findings.map((finding) => entryOf(finding, report)),
    },
    rest: rest.filter(({ rows }) => rows.length > 0),
  };
}

function entryOf(
  { check_id, severity, title, description, evidence, recommendation, fix }: Check,
  report: Report,
): Entry {
  const { language } = report;
  const oneLine = (text: string): string => makeVisible(text).replaceAll("\n", "\\n");
  return {
    id: check_id,
    label: { text: SEVERITY_WORDS[severity][language], tone: severity },
    title,
    why: description,
    evidence: evidence.map((seen) => ({
      setting: oneLine(seen.value ? `${seen.key} = ${seen.value}` : seen.key),
      origin: oneLine(originOf(seen, report)),
      note: seen.note && oneLine(seen.note),
    })),
    advice: recommendation,
    steps: fix?.steps.map(oneLine) ?? [],
    terms: (["needs", "breaks"] as const).flatMap((key) => (fix?.[key] ? [[SCAN_WORDS[key][language], fix[key]]] : [])),
  };
}
