import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { postJson, withQuery } from "#dashboard/data/http.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { formatDateTime } from "#dashboard/text/format.ts";
import { language, t } from "#dashboard/text/language.ts";
import { DownloadButton } from "#dashboard/ui/download.tsx";
import { PageHeader, Panel } from "#dashboard/ui/panel.tsx";
import { Empty, explain, Loaded, Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Ago } from "#dashboard/ui/time.tsx";
import { REPORT_FORMATS, type Report, SCAN_WORDS, type ScanSummary, SEVERITIES } from "#model/scan.ts";
import { CheckList, SeverityBadge } from "./check-list.tsx";
import { Ladder } from "./ladder.tsx";
import "./baseline.css";

export default function Baseline(): VNode {
  const { scan } = useQuery();
  const report = useResource<Report>(withQuery("/api/baseline/latest", { lang: language.value, scan_id: scan }), {
    on: ["scan"],
  });
  const busy = useSignal(false);
  const failure = useSignal<Error | undefined>(undefined);
  const scanNow = async (): Promise<void> => {
    busy.value = true;
    failure.value = await postJson("/api/baseline/run").then(
      () => undefined,
      (error: Error) => error,
    );
    busy.value = false;
    if (scan) setQuery({ scan: undefined });
    else report.reload();
  };
  return (
    <>
      <PageHeader
        title={t({ en: "Baseline", zh: "基线" })}
        hint={
          report.data && (
            <>
              <Text mono>{report.data.config_path}</Text> · <Ago at={report.data.generated_at} />
            </>
          )
        }
        actions={
          <>
            <KeptScans />
            <button type="button" class="primary" disabled={busy.value} onClick={scanNow}>
              {t({ en: "Scan now", zh: "立即扫描" })}
            </button>
          </>
        }
      />
      {failure.value && <Notice tone="block">{explain(failure.value)}</Notice>}
      <Loaded from={report}>{(data) => <Scanned report={data} />}</Loaded>
    </>
  );
}

function KeptScans(): VNode | null {
  const { scan = "" } = useQuery();
  const earlier =
    useResource<{ items: ScanSummary[] }>("/api/baseline/scans", { on: ["scan"] }).data?.items.slice(1) ?? [];
  if (earlier.length === 0) return null;
  return (
    <select
      aria-label={t({ en: "Scan", zh: "扫描记录" })}
      value={scan}
      onChange={(event) => setQuery({ scan: event.currentTarget.value })}
    >
      <option value="">{t({ en: "Latest scan", zh: "最新扫描" })}</option>
      {earlier.map(({ scan_id, generated_at }) => (
        <option key={scan_id} value={scan_id}>
          {formatDateTime(generated_at)}
        </option>
      ))}
    </select>
  );
}

function Scanned({ report }: { report: Report }): VNode {
  const { step } = useQuery();
  const { scan_id, summary, checks } = report;
  const inStep = checks.filter((check) => !step || String(check.step) === step);
  const [findings, unjudged, passed] = [["fail"], ["unknown", "skipped"], ["pass"]].map((statuses) =>
    inStep.filter(({ status }) => statuses.includes(status)),
  );
  return (
    <>
      <h2>{t(SCAN_WORDS.ladder)}</h2>
      <Ladder ladder={report.ladder} />
      <Changes report={report} />
      <Panel
        flush
        title={t(SCAN_WORDS.findings)}
        hint={
          <span class="row">
            {SEVERITIES.map(
              (level) =>
                !step && summary[level] > 0 && <SeverityBadge key={level} severity={level} count={summary[level]} />,
            )}
          </span>
        }
        actions={REPORT_FORMATS.map((format) => (
          <DownloadButton
            key={format}
            url={withQuery("/api/baseline/report", { format, lang: report.language, scan_id })}
            name={`baseline-${report.generated_at.slice(0, 10)}.${format}`}
          >
            {format.toUpperCase()}
          </DownloadButton>
        ))}
      >
        {findings?.length ? (
          <CheckList checks={findings} report={report} openFirst />
        ) : (
          <Empty title={t(SCAN_WORDS.none)} />
        )}
      </Panel>
      {!!unjudged?.length && (
        <Panel flush title={t(SCAN_WORDS.unjudged)} hint={t({ en: "These have not passed", zh: "这些检查不算通过" })}>
          <CheckList checks={unjudged} report={report} />
        </Panel>
      )}
      {!!passed?.length && (
        <Panel flush title={t(SCAN_WORDS.pass)} hint={passed.length}>
          <CheckList checks={passed} report={report} />
        </Panel>
      )}
    </>
  );
}

function Changes({ report: { since_last, checks } }: { report: Report }): VNode | null {
  if (!since_last) return null;
  const fixed = checks.filter(({ check_id }) => since_last.fixed.includes(check_id)).map(({ title }) => title);
  const counts = { added: since_last.new.length, fixed: fixed.length };
  return (
    <Notice tone={counts.added > 0 ? "ask" : counts.fixed > 0 ? "allow" : "neutral"}>
      <strong>
        {t(
          {
            en: "Since the last scan: {added} new, {fixed} fixed",
            zh: "与上次扫描相比：新增 {added} 项，已修复 {fixed} 项",
          },
          counts,
        )}
      </strong>
      {fixed.length > 0 && <p>✓ {fixed.join(" · ")}</p>}
    </Notice>
  );
}
