import "./rv.css";
import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { actionLink } from "#dashboard/actions/links.ts";
import { FIELDS } from "#dashboard/actions/words.ts";
import { ACTION_EVENTS } from "#dashboard/data/live.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import { DATA_WORDS, SCOPE_WORDS } from "#dashboard/text/terms.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { Capped } from "#dashboard/ui/capped.tsx";
import { PageHeader, Panel } from "#dashboard/ui/panel.tsx";
import { Boundary, Empty, Loaded } from "#dashboard/ui/states.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { MonitorStatus, RvStatus, TaintedResource, WindowStatus } from "#model/monitors.ts";
import { Monitor, TimeLeft } from "./monitor.tsx";

const TAINTED = { en: "Tainted resources", zh: "被污染的资源" };

function linked(id: string, text: string): VNode {
  return (
    <Link href={actionLink(id)}>
      <Text mono cut>
        {text}
      </Text>
    </Link>
  );
}

const TAINT_COLUMNS: Column<TaintedResource>[] = [
  { title: { en: "Resource", zh: "资源" }, size: "fill", cell: (it) => linked(it.action_id, it.resource) },
  { title: { en: "Holds", zh: "包含" }, size: "fit", cell: (it) => <Badge>{t(DATA_WORDS[it.taint])}</Badge> },
  {
    title: { en: "Scope", zh: "范围" },
    size: "fit",
    wideOnly: true,
    cell: (it) => (
      <Text mono cut>
        {it.key}
      </Text>
    ),
  },
  { title: { en: "Remembered", zh: "保留时间" }, size: "number", cell: (it) => <TimeLeft until={it.expires_at} /> },
];

const WINDOW_COLUMNS: Column<WindowStatus["entries"][number]>[] = [
  { title: FIELDS.time, size: "fit", wideOnly: true, cell: (it) => <Time at={it.at} /> },
  { title: { en: "Operation", zh: "操作类型" }, size: "fit", cell: (it) => <Text mono>{it.op}</Text> },
  { title: { en: "Target", zh: "目标" }, size: "fill", cell: (it) => linked(it.action_id, it.target) },
];

function Monitors({ monitors }: { monitors: MonitorStatus[] }): VNode {
  if (monitors.length === 0) {
    return (
      <Empty title={t({ en: "No chain is in progress", zh: "没有进行中的行为链" })}>
        {t({
          en: "A monitor starts when a call matches a chain's first step.",
          zh: "当调用匹配行为链的第一步时，监视器即会启动。",
        })}{" "}
        <Link href="/rules?kind=chains">{t({ en: "See the chains", zh: "查看行为链" })}</Link>
      </Empty>
    );
  }
  return (
    <Capped items={monitors} step={20}>
      {(shown) => (
        <ul class="list">
          {shown.map((monitor, index) => (
            <li key={index} class="monitor stack">
              <Boundary>
                <Monitor monitor={monitor} />
              </Boundary>
            </li>
          ))}
        </ul>
      )}
    </Capped>
  );
}

function Window({ window: { scope, key, coarse, entries }, open }: { window: WindowStatus; open: boolean }): VNode {
  return (
    <details class="window" open={open}>
      <summary class="line">
        <Badge>{t(SCOPE_WORDS[scope])}</Badge>
        <Text mono cut>
          {key}
        </Text>
        {coarse && <Badge tone="ask">{t({ en: "full: judging more carefully", zh: "已满：判定更为保守" })}</Badge>}
        <span class="push muted">{entries.length}</span>
      </summary>
      <Capped items={entries} step={20}>
        {(shown) => <Table label={key} columns={WINDOW_COLUMNS} rows={shown} keyOf={(_, index) => index} />}
      </Capped>
    </details>
  );
}

function State({ status: { monitors, windows, tainted }, scope }: { status: RvStatus; scope?: string }): VNode {
  const inScope = (part: { scope: string }): boolean => !scope || part.scope === scope;
  const [running, kept] = [monitors.filter(inScope), windows.filter(inScope)];
  return (
    <>
      <Panel title={t({ en: "Monitors", zh: "监视器" })} hint={running.length || undefined} flush>
        <Monitors monitors={running} />
      </Panel>
      <div class="columns">
        <Panel
          title={t({ en: "Windows", zh: "窗口" })}
          hint={t({ en: "the calls that each scope remembers", zh: "各范围仍记得的调用" })}
          flush
        >
          {kept.length === 0 && (
            <Empty title={t({ en: "Nothing is remembered", zh: "没有保留的调用" })}>
              {t({
                en: "Only calls that can start or continue a chain are kept.",
                zh: "只保留可能开启或延续行为链的调用。",
              })}
            </Empty>
          )}
          <Capped items={kept} step={20}>
            {(shown) =>
              shown.map((it, index) => <Window key={`${it.scope} ${it.key}`} window={it} open={index === 0} />)
            }
          </Capped>
        </Panel>
        <Panel
          title={t(TAINTED)}
          hint={t({ en: "where sensitive or untrusted data went", zh: "敏感或不可信数据的去向" })}
          flush
        >
          {tainted.length === 0 ? (
            <Empty title={t({ en: "Nothing is tainted", zh: "没有被污染的资源" })}>
              {t({
                en: "A file shows here once such data is written to it.",
                zh: "文件被写入此类数据后会显示在这里。",
              })}
            </Empty>
          ) : (
            <Capped items={tainted} step={20}>
              {(shown) => <Table label={t(TAINTED)} columns={TAINT_COLUMNS} rows={shown} keyOf={(_, index) => index} />}
            </Capped>
          )}
        </Panel>
      </div>
    </>
  );
}

export default function Rv(): VNode {
  const { scope } = useQuery();
  const status = useResource<RvStatus>("/api/rv/status", { on: ACTION_EVENTS });
  const scopes = [[undefined, { en: "All scopes", zh: "全部范围" }] as const, ...Object.entries(SCOPE_WORDS)];
  return (
    <>
      <PageHeader
        title={t({ en: "Runtime verification", zh: "运行时验证" })}
        hint={t({
          en: "Steps that are harmless alone, watched as chains.",
          zh: "单独看无害的步骤，会作为行为链整体监视。",
        })}
        actions={scopes.map(([name, word]) => (
          <button key={name} type="button" aria-pressed={scope === name} onClick={() => setQuery({ scope: name })}>
            {t(word)}
          </button>
        ))}
      />
      <Loaded from={status}>{(data) => <State status={data} scope={scope} />}</Loaded>
    </>
  );
}
