import type { VNode } from "preact";
import { useQuery } from "#dashboard/data/query.ts";
import { t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { CodeBlock } from "#dashboard/ui/copy.tsx";
import { Facts } from "#dashboard/ui/panel.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { type Check, originOf, type Report, SCAN_WORDS, SEVERITY_WORDS, type Severity } from "#model/scan.ts";

export function SeverityBadge({ severity, count }: { severity: Severity; count?: number }): VNode {
  const word = `${count ?? ""} ${t(SEVERITY_WORDS[severity])}`;
  if (severity === "critical") return <VerdictBadge verdict="block">{word}</VerdictBadge>;
  return <Badge tone={severity === "high" ? "block" : severity === "medium" ? "ask" : "neutral"}>{word}</Badge>;
}

interface CheckListProps {
  checks: Check[];
  report: Report;
  /** Opens the first check, unless the address names one as `?check=ID`. */
  openFirst?: boolean;
}

export function CheckList({ checks, report, openFirst }: CheckListProps): VNode {
  const opened = useQuery().check ?? (openFirst && checks[0]?.check_id);
  return (
    <ul class="scan-checks">
      {checks.map((check) => (
        <li key={check.check_id}>
          <details open={check.check_id === opened}>
            <summary>
              <span>
                {check.status === "fail" ? (
                  <SeverityBadge severity={check.severity} />
                ) : (
                  <Badge tone={check.status === "pass" ? "allow" : "neutral"}>{t(SCAN_WORDS[check.status])}</Badge>
                )}
              </span>
              <span>
                {check.status === "pass" || check.status === "fail" ? (
                  check.title
                ) : (
                  <span class="muted">{t({ en: "{title}?", zh: "{title}？" }, { title: check.title })}</span>
                )}{" "}
                {report.since_last?.new.includes(check.check_id) && (
                  <Badge tone="accent">{t({ en: "New", zh: "新增" })}</Badge>
                )}
              </span>
              <code class="muted wide-only">{check.check_id}</code>
            </summary>
            <Explanation check={check} report={report} />
          </details>
        </li>
      ))}
    </ul>
  );
}

function Explanation({
  check: { description, evidence, recommendation, fix },
  report,
}: {
  check: Check;
  report: Report;
}): VNode {
  return (
    <div class="columns">
      <div class="stack">
        <p>
          <Text>{description}</Text>
        </p>
        {evidence.map((seen) => (
          <div key={`${seen.key} ${seen.value}`} class="scan-evidence">
            <Text mono>{seen.value ? `${seen.key} = ${seen.value}` : seen.key}</Text>
            <span class="muted small">
              <Text>{originOf(seen, report)}</Text>
            </span>
            {seen.note && <Text>{seen.note}</Text>}
          </div>
        ))}
      </div>
      {fix && (
        <div class="stack">
          <p>
            <strong>{t(SCAN_WORDS.change)}</strong> · {recommendation}
          </p>
          {fix.steps.length > 0 && <CodeBlock text={fix.steps.join("\n")} />}
          <Facts
            items={[
              [t(SCAN_WORDS.needs), fix.needs],
              [t(SCAN_WORDS.breaks), fix.breaks],
            ]}
          />
        </div>
      )}
    </div>
  );
}
