import { type Bilingual, type Check, SCAN_FORMAT, type Scan } from "#model/scan.ts";
import { layoutOf } from "#openclaw/config/reach.ts";
import type { Config } from "#openclaw/config/read.ts";
import { KNOWN_VERSION } from "#openclaw/config/shape.ts";
import type { ConfigProblem } from "#openclaw/config/tree.ts";
import { otherVersion, validate } from "#openclaw/config/validate.ts";
import { findOpenClaw } from "#openclaw/find.ts";
import { conclude, type Heading, type Outcome } from "./check.ts";
import { CHANNEL_CHECKS } from "./checks/channels.ts";
import { CONTENT_CHECKS } from "./checks/contents.ts";
import { GATEWAY_CHECKS } from "./checks/gateway.ts";
import { HOOK_CHECKS } from "./checks/hooks.ts";
import { SANDBOX_CHECKS } from "./checks/sandbox.ts";
import { TOOL_CHECKS } from "./checks/tools.ts";
import { DEPENDENCY_CHECKS } from "./host/dependencies.ts";
import type { Host, HostCheck } from "./host/host-check.ts";
import { PORTS_CHECK } from "./host/ports.ts";
import { USER_CHECKS } from "./host/user.ts";
import { judge } from "./judge.ts";
import { fill } from "./phrases.ts";
import { hideSecrets } from "./secrets.ts";

const CONFIG_CHECKS = [CHANNEL_CHECKS, GATEWAY_CHECKS, SANDBOX_CHECKS, TOOL_CHECKS, HOOK_CHECKS, CONTENT_CHECKS].flat();
const HOST_CHECKS = [PORTS_CHECK, ...USER_CHECKS, ...DEPENDENCY_CHECKS];
const VALIDITY: Heading = { id: "config-invalid", category: "config", severity: "critical", step: 1 };
const COMPLETENESS: Heading = { id: "scan-incomplete", category: "config", severity: "low" };

const REASONS = {
  refused: {
    en: "OpenClaw would refuse this config, so nothing in it takes effect.",
    zh: "OpenClaw 会拒绝此配置，其中的设置都不会生效。",
  },
  otherVersion: {
    en: "OpenClaw {known} would refuse these, but yours is {version} and may take them. Run: openclaw config validate",
    zh: "OpenClaw {known} 会拒绝这些设置，但你的版本是 {version}，可能可以接受。请运行：openclaw config validate",
  },
  unknown: { en: "{check_id}: {description}", zh: "{check_id}：{description}" },
  configOnly: { en: "This scan does not look at the machine.", zh: "本次扫描不检查主机。" },
  failed: { en: "It could not run: {cause}", zh: "无法运行：{cause}" },
};

const PROBLEM_KINDS: Record<ConfigProblem["code"], string> = {
  unreadable: "无法读取文件",
  syntax: "语法错误",
  include: "$include 有误",
  key: "未知的配置项",
  value: "取值无效",
};

export interface ScanOptions {
  /** Leaves the machine alone: the host checks are skipped. */
  configOnly?: boolean;
  /** The npm registry to ask for advisories. */
  registry?: string;
}

/** Changes nothing, runs no secret provider and, without `registry`, makes no network request. */
export async function scan(config: Config, { configOnly, registry }: ScanOptions = {}): Promise<Scan> {
  const started = performance.now();
  const openclaw = configOnly ? undefined : await findOpenClaw(config.env);
  const onHost = HOST_CHECKS.map(async (check) =>
    conclude(
      check,
      configOnly
        ? { status: "skipped", reason: REASONS.configOnly }
        : await runOnHost(check, { config, openclaw, registry }),
    ),
  );
  const checks = [...checkConfig(config, openclaw?.version), ...(await Promise.all(onHost))];
  const now = new Date().toISOString();
  return {
    format: SCAN_FORMAT,
    scan_id: `${now.replace(/\D/g, "")}-${crypto.randomUUID().slice(0, 8)}`,
    generated_at: now,
    config_path: config.file,
    config_digest: config.digest,
    duration_ms: Math.round(performance.now() - started),
    checks,
  };
}

function checkConfig(config: Config, installed: string | undefined): Check<Bilingual>[] {
  const validity = validityOf(config, installed);
  if (validity.status === "fail") {
    const unjudged = CONFIG_CHECKS.map((check) => conclude(check, { status: "unknown", reason: REASONS.refused }));
    return [conclude(VALIDITY, validity), ...unjudged];
  }
  if (config.problem) {
    const checks = [
      conclude(VALIDITY, validity),
      ...CONFIG_CHECKS.map((check) => conclude(check, { ...validity, evidence: [] })),
    ];
    return [...checks, completeness(checks)];
  }
  const setup = { config, root: config.root, ...layoutOf(config.root) };
  const checks = [conclude(VALIDITY, validity), ...CONFIG_CHECKS.map((check) => judge(check, setup))];
  return [...checks, completeness(checks)];
}

/** Findings hold only risks that were found, so this one finding stands for the checks that are unknown. */
function completeness(checks: Check<Bilingual>[]): Check<Bilingual> {
  const evidence = checks
    .filter(({ status }) => status === "unknown")
    .flatMap(({ check_id, description, evidence }) =>
      evidence.slice(0, 1).map((first) => ({ ...first, note: fill(REASONS.unknown, { check_id, description }) })),
    );
  return conclude(COMPLETENESS, { status: evidence.length > 0 ? "fail" : "pass", evidence });
}

function validityOf(config: Config, installed: string | undefined): Outcome {
  const problems = validate(config);
  const evidence = problems.map(({ key, code, message, file, line }) => {
    const detail = hideSecrets(message);
    const note = { en: detail, zh: `${PROBLEM_KINDS[code]}：${detail}` };
    return { key: hideSecrets(key || code), value: "", source: "file" as const, file, line, note };
  });
  if (problems.length === 0) return { status: "pass" };
  if (config.problem?.code === "unreadable") return { status: "unknown", evidence, reason: evidence[0]?.note };
  const version = otherVersion(config, installed);
  if (!version) return { status: "fail", evidence };
  return { status: "unknown", evidence, reason: fill(REASONS.otherVersion, { known: KNOWN_VERSION, version }) };
}

async function runOnHost(check: HostCheck, host: Host): Promise<Outcome> {
  try {
    return await check.run(host);
  } catch (error) {
    return { status: "unknown", reason: fill(REASONS.failed, { cause: hideSecrets((error as Error).message) }) };
  }
}
