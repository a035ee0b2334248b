import "./rv.css";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Link } from "wouter-preact";
import { FIELDS } from "#dashboard/actions/words.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { t } from "#dashboard/text/language.ts";
import { DATA_WORDS, SCOPE_WORDS } from "#dashboard/text/terms.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { Capped } from "#dashboard/ui/capped.tsx";
import { PageHeader, Panel } from "#dashboard/ui/panel.tsx";
import { Picker } from "#dashboard/ui/picker.tsx";
import { Boundary, Empty, Loaded } from "#dashboard/ui/states.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { RvStatus, TaintedResource, WindowStatus } from "#model/monitors.ts";
import { Monitor, TimeLeft, Traced } from "./monitor.tsx";
import { Progress } from "./progress.tsx";
import { type Watched, watchedOf } from "./scopes.ts";
import { useRvStatus } from "./use-rv-status.ts";

const TAINTED = { en: "Tainted resources", zh: "被污染的资源" };
const WINDOW = { en: "Window", zh: "窗口" };
const MONITORS = { en: "Monitors", zh: "监视器" };
const SCOPE = { en: "Scope", zh: "范围" };

const TAINT_COLUMNS: Column<TaintedResource>[] = [
  {
    title: { en: "Resource", zh: "资源" },
    size: "fill",
    cell: (it) => <Traced text={it.resource} action={it.action_id} />,
  },
  { title: { en: "Holds", zh: "包含" }, size: "fit", cell: (it) => <Badge>{t(DATA_WORDS[it.taint])}</Badge> },
  { title: SCOPE, size: "fit", wideOnly: true, cell: (it) => <Text cut>{it.key}</Text> },
  { title: { en: "Remembered", zh: "保留时间" }, size: "number", cell: (it) => <TimeLeft until={it.expires_at} /> },
];

const WINDOW_COLUMNS: Column<WindowStatus["entries"][number]>[] = [
  { title: FIELDS.time, size: "fit", wideOnly: true, cell: (it) => <Time at={it.at} /> },
  { title: { en: "Operation", zh: "操作类型" }, size: "fit", cell: (it) => <Text mono>{it.op}</Text> },
  {
    title: { en: "Target", zh: "目标" },
    size: "fill",
    cell: (it) => <Traced text={it.target} action={it.action_id} />,
  },
];

function ScopeDetail({ watched: { scope, key, monitors, window } }: { watched: Watched }): VNode {
  return (
    <>
      <Panel title={t(MONITORS)} hint={<Text>{`${t(SCOPE_WORDS[scope])} · ${key}`}</Text>} flush>
        <Capped items={monitors} step={4}>
          {(shown) => (
            <ul class="list">
              {shown.map((monitor, index) => (
                <li key={index} class="monitor stack">
                  <Boundary>
                    <Monitor monitor={monitor} window={window} />
                  </Boundary>
                </li>
              ))}
            </ul>
          )}
        </Capped>
      </Panel>
      <Panel
        title={t(WINDOW)}
        hint={t({ en: "the calls that this scope remembers", zh: "此范围仍记得的调用" })}
        actions={
          window?.coarse && (
            <Badge tone="ask">{t({ en: "Full: it asks more readily", zh: "已满：更容易触发询问" })}</Badge>
          )
        }
        flush
      >
        <Capped items={window?.entries ?? []} step={10}>
          {(shown) => <Table label={t(WINDOW)} columns={WINDOW_COLUMNS} rows={shown} keyOf={(_, index) => index} />}
        </Capped>
      </Panel>
    </>
  );
}

function Tainted({ tainted }: { tainted: TaintedResource[] }): VNode {
  return (
    <Panel
      title={t(TAINTED)}
      hint={t({ en: "where sensitive or untrusted data went, in any scope", zh: "敏感或不可信数据的去向（所有范围）" })}
      flush
    >
      {tainted.length === 0 ? (
        <Empty title={t({ en: "Nothing is tainted", zh: "没有被污染的资源" })}>
          {t({ en: "A file shows here once such data is written to it.", zh: "文件被写入此类数据后会显示在这里。" })}
        </Empty>
      ) : (
        <Capped items={tainted} step={10}>
          {(shown) => <Table label={t(TAINTED)} columns={TAINT_COLUMNS} rows={shown} keyOf={(_, index) => index} />}
        </Capped>
      )}
    </Panel>
  );
}

function NoChain(): VNode {
  return (
    <Panel title={t(MONITORS)}>
      <Empty title={t({ en: "No chain is in progress", zh: "没有进行中的行为链" })}>
        <p>
          {t({
            en: "A monitor starts when a call matches a chain's first step.",
            zh: "当调用匹配行为链的第一步时，监视器即会启动。",
          })}{" "}
          <Link href="/rules?kind=chains">{t({ en: "See the chains", zh: "查看行为链" })}</Link>
        </p>
      </Empty>
    </Panel>
  );
}

function State({ status }: { status: RvStatus }): VNode {
  const query = useQuery();
  const all = watchedOf(status).filter(({ scope }) => !query.scope || scope === query.scope);
  // What is on screen stays there when another scope moves to the top.
  const shown = useRef<string | undefined>(undefined);
  const chosen = all.find(({ id }) => id === (query.id ?? shown.current)) ?? all[0];
  shown.current = chosen?.id;
  if (!chosen) {
    return (
      <>
        <NoChain />
        <Tainted tainted={status.tainted} />
      </>
    );
  }
  return (
    <Picker
      label={t({ en: "Scopes", zh: "范围" })}
      class="scopes"
      items={all}
      chosen={chosen}
      head={[t({ en: "Furthest chain of each scope", zh: "各范围中进展最深的行为链" }), t({ en: "Steps", zh: "步骤" })]}
      title={({ monitors: [first] }) => <Text>{t(first.title)}</Text>}
      subtitle={({ scope, key }) => `${t(SCOPE_WORDS[scope])} · ${key}`}
      cells={({ monitors: [first] }) => (
        <td>
          <Progress monitor={first} />
        </td>
      )}
    >
      <ScopeDetail key={chosen.id} watched={chosen} />
      <Tainted tainted={status.tainted} />
    </Picker>
  );
}

export default function Rv(): VNode {
  const { scope } = useQuery();
  const status = useRvStatus(1000);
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
      <Loaded from={status}>{(data) => <State status={data} />}</Loaded>
    </>
  );
}
