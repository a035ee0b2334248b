import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { withQuery } from "#dashboard/data/http.ts";
import { type Resource, useResource } from "#dashboard/data/resource.ts";
import { IntegrityBar } from "#dashboard/pages/audit/integrity-bar.tsx";
import { Progress } from "#dashboard/pages/rv/progress.tsx";
import { type Watched, watchedOf } from "#dashboard/pages/rv/scopes.ts";
import { useRvStatus } from "#dashboard/pages/rv/use-rv-status.ts";
import { language, t } from "#dashboard/text/language.ts";
import { Badge, type Tone, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Loaded } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Ago } from "#dashboard/ui/time.tsx";
import type { AuditStatus } from "#model/audit.ts";
import type { Phrase } from "#model/language.ts";
import type { Report, Severity } from "#model/scan.ts";
import { SEE_ALL } from "./interruptions.tsx";

const OPEN = { en: "Open", zh: "打开" };

/** One chain, drawn for the scope in which it has come furthest. */
function ChainLine({ scopes: [first, ...others] }: { scopes: Watched[] }): VNode | null {
  if (!first) return null;
  const [monitor] = first.monitors;
  return (
    <li class="line">
      <Link href={withQuery("/rv", { id: first.id })} class="grow">
        <Text cut>{t(monitor.title)}</Text>
      </Link>
      {others.length > 0 && <span class="muted small">× {others.length + 1}</span>}
      <Progress monitor={monitor} />
    </li>
  );
}

export function ChainsInProgress(): VNode {
  const rv = useRvStatus(10_000);
  return (
    <Panel title={t({ en: "Chains in progress", zh: "进行中的行为链" })} actions={<Link href="/rv">{t(SEE_ALL)}</Link>}>
      <Loaded from={rv}>
        {(status) => (
          <ul class="stack tight">
            {status.monitors.length === 0 && (
              <li class="muted">
                {t({ en: "None. No conversation is part-way through a chain.", zh: "暂无。没有会话处于行为链中途。" })}
              </li>
            )}
            {[...Map.groupBy(watchedOf(status), ({ monitors }) => monitors[0].chain)]
              .slice(0, 4)
              .map(([chain, scopes]) => (
                <ChainLine key={chain} scopes={scopes} />
              ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

const SEVERITIES: [Severity, Tone, Phrase][] = [
  ["critical", "block", { en: "{count} critical", zh: "严重 {count}" }],
  ["high", "block", { en: "{count} high", zh: "高危 {count}" }],
  ["medium", "ask", { en: "{count} medium", zh: "中危 {count}" }],
  ["low", "neutral", { en: "{count} low", zh: "低危 {count}" }],
];

export function LastScan(): VNode {
  const report = useResource<Report>(withQuery("/api/baseline/latest", { lang: language.value }), { on: ["scan"] });
  return (
    <Panel title={t({ en: "Last scan", zh: "最近一次扫描" })} actions={<Link href="/baseline">{t(OPEN)}</Link>}>
      <Loaded from={report}>
        {({ summary, findings: [worst], ladder, generated_at }) => (
          <div class="stack tight">
            <div class="row">
              {!worst && <VerdictBadge verdict="allow">{t({ en: "No findings", zh: "未发现问题" })}</VerdictBadge>}
              {SEVERITIES.filter(([severity]) => summary[severity] > 0).map(([severity, tone, word]) => (
                <Badge key={severity} tone={tone}>
                  {t(word, { count: summary[severity] })}
                </Badge>
              ))}
            </div>
            {worst && <Text>{worst.title}</Text>}
            <p class="muted">
              {t(
                { en: "{done} of {all} hardening steps done", zh: "加固步骤已完成 {done} / {all}" },
                { done: ladder.reached, all: ladder.steps.length },
              )}
              {" · "}
              <Ago at={generated_at} />
            </p>
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

export function RecordIntegrity(): VNode {
  // Each request starts a check, so it is repeated only to learn how that one ended.
  const audit: Resource<AuditStatus> = useResource("/api/audit/status", {
    on: ["ping"],
    when: () => audit.data?.checking !== undefined,
  });
  return (
    <Panel title={t({ en: "The record", zh: "记录完整性" })} actions={<Link href="/audit">{t(OPEN)}</Link>}>
      <Loaded from={audit}>
        {({ integrity, checked_at }) =>
          integrity ? (
            <div class="stack tight">
              <div class="row">
                <VerdictBadge verdict={integrity.ok ? "allow" : "block"}>
                  {t(
                    integrity.ok
                      ? { en: "No sign of tampering", zh: "未发现篡改" }
                      : { en: "The record is damaged", zh: "记录已损坏" },
                  )}
                </VerdictBadge>
                <span class="muted small push">{checked_at && <Ago at={checked_at} />}</span>
              </div>
              <IntegrityBar integrity={integrity} />
            </div>
          ) : (
            <p class="muted">{t({ en: "The first check is under way.", zh: "正在进行首次校验。" })}</p>
          )
        }
      </Loaded>
    </Panel>
  );
}
