import type { Language } from "#model/language.ts";
import { type Bilingual, type Check, type LadderStep, type Report, type Scan, SEVERITIES } from "#model/scan.ts";

const LADDER: Bilingual[] = [
  { en: "Who gets in: DM and group policy, gateway auth", zh: "谁能进入：私聊与群组策略、网关认证" },
  { en: "Sandbox every session", zh: "所有会话都进沙箱" },
  { en: "Skill and model allowlists", zh: "技能与模型白名单" },
  { en: "No sandbox network, limited webhooks", zh: "沙箱断网、限制 Webhook" },
];
const STATUS_ORDER = ["fail", "unknown", "skipped", "pass"];

export function reportOf({ config_digest: _, ...scan }: Scan, language: Language): Report {
  const checks = scan.checks
    .map((check) => translate(check, language))
    .sort(
      (a, b) =>
        STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
    );
  const findings = checks.filter(({ status }) => status === "fail");
  const counts = SEVERITIES.map((level) => [level, findings.filter(({ severity }) => severity === level).length]);
  const steps = LADDER.map((title, index) => ladderStep(index + 1, title[language], checks));
  const reached = [...steps.map(({ status }) => status === "done"), false].indexOf(false);
  return { ...scan, language, summary: Object.fromEntries(counts), ladder: { reached, steps }, findings, checks };
}

function ladderStep(step: number, title: string, checks: Check[]): LadderStep {
  const own = checks.filter((check) => check.step === step);
  const open = own.filter(({ status }) => status === "fail").map(({ check_id }) => check_id);
  const passed = own.every(({ status }) => status === "pass");
  return { step, title, status: open.length > 0 ? "open" : passed ? "done" : "unknown", open };
}

function translate({ fix, ...check }: Check<Bilingual>, language: Language): Check {
  return {
    ...check,
    title: check.title[language],
    description: check.description[language],
    recommendation: check.recommendation[language],
    evidence: check.evidence.map((evidence) => ({ ...evidence, note: evidence.note?.[language] })),
    fix: fix && {
      ...fix,
      steps: fix.steps.map((step) => step[language]),
      needs: fix.needs?.[language],
      breaks: fix.breaks?.[language],
    },
  };
}
