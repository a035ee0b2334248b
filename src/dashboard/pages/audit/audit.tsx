import "./audit.css";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { FilterBar, useActionFilter } from "#dashboard/actions/filter-bar.tsx";
import { getPage, withQuery } from "#dashboard/data/http.ts";
import { ACTION_EVENTS, connection, health } from "#dashboard/data/live.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { formatDateTime } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { PageHeader, Panel } from "#dashboard/ui/panel.tsx";
import { Empty, Loaded } from "#dashboard/ui/states.tsx";
import type { ActionFilter } from "#model/api.ts";
import type { AuditReads, AuditStatus, Fault } from "#model/audit.ts";
import { Export } from "./export.tsx";
import { IntegrityPanel } from "./integrity-panel.tsx";
import { Records } from "./records.tsx";
import { dropStale } from "./store.ts";
import { type Cached, useCached } from "./use-cached.ts";
import { useWitness, WitnessAlarm } from "./witness-view.tsx";

const PAGE_ROWS = 50;
/** Tampering sends no event, so the page asks. */
const POLL_MS = { checking: 500, idle: 5000 };

// Without a service worker the page still works, but only while the server runs.
Promise.try(() => navigator.serviceWorker.register("/sw.js")).catch(() => {});

function useStatus(): Cached<AuditStatus> {
  const status = useCached<AuditStatus>("/api/audit/status", { on: ACTION_EVENTS, everyMs: 2000 });
  const { fresh, reload } = status;
  useEffect(() => {
    const timer = fresh && setTimeout(reload, fresh.checking === undefined ? POLL_MS.idle : POLL_MS.checking);
    return () => clearTimeout(timer);
  }, [fresh]);

  const pruned = fresh?.integrity?.pruned?.through;
  useEffect(() => {
    if (fresh) void dropStale(fresh.journal, pruned);
  }, [fresh?.journal, JSON.stringify(pruned)]);
  return status;
}

/** Where each page after the first began, kept in the address. A new filter starts from the top. */
function useTrail(filter: ActionFilter): [string[], (trail: string[]) => void] {
  const { before = "" } = useQuery();
  const filtered = JSON.stringify(filter);
  const last = useRef({ before, filtered });
  const outdated = before !== "" && before === last.current.before && filtered !== last.current.filtered;
  useEffect(() => {
    if (outdated) setQuery({ before: undefined }, { replace: true });
    else last.current = { before, filtered };
  });
  return [outdated ? [] : before.split(".").filter(Boolean), (trail) => setQuery({ before: trail.join(".") })];
}

function RecordsPanel({ filter, faults, version }: { filter: ActionFilter; faults: Fault[]; version: string }): VNode {
  const [trail, go] = useTrail(filter);
  const url = withQuery("/api/audit/records", { ...filter, before: trail.at(-1), limit: PAGE_ROWS });
  const page = useCached<AuditReads["/api/audit/records"]>(url, { get: getPage });
  useEffect(page.reload, [version]);
  const { cachedAt, data } = page;
  return (
    <Panel
      title={t({ en: "Records", zh: "记录" })}
      flush
      hint={
        cachedAt && (
          <Badge tone="ask">
            {t({ en: "Cached copy from {at}", zh: "{at} 的缓存副本" }, { at: formatDateTime(cachedAt) })}
          </Badge>
        )
      }
      actions={
        <>
          <button type="button" disabled={trail.length === 0} onClick={() => go(trail.slice(0, -1))}>
            {t({ en: "Newer", zh: "较新" })}
          </button>
          {t({ en: "Page {page}", zh: "第 {page} 页" }, { page: trail.length + 1 })}
          <button type="button" disabled={data?.next === undefined} onClick={() => go([...trail, String(data?.next)])}>
            {t({ en: "Older", zh: "较早" })}
          </button>
        </>
      }
    >
      <Loaded from={page}>
        {({ items }) =>
          items.length > 0 ? (
            <Records rows={items} faults={faults} />
          ) : (
            <Empty title={t({ en: "No records match", zh: "没有匹配的记录" })}>
              {t({ en: "Try fewer words or filters.", zh: "请减少关键词或筛选条件。" })}
            </Empty>
          )
        }
      </Loaded>
    </Panel>
  );
}

export default function Audit(): VNode {
  const filter = useActionFilter();
  const status = useStatus();
  const { integrity } = status.data ?? {};
  // Each demo has a journal of its own, which must not take the place of the real one in this browser's memory.
  const witness = useWitness(health.value?.demo === false ? status.fresh?.integrity : undefined);
  return (
    <>
      <PageHeader
        title={t({ en: "Audit", zh: "审计" })}
        actions={<Export filter={filter} disabled={connection.value === "lost"} />}
      />
      <WitnessAlarm {...witness} />
      <IntegrityPanel status={status} witness={witness} />
      <FilterBar />
      <RecordsPanel filter={filter} faults={integrity?.faults ?? []} version={JSON.stringify(integrity?.counts)} />
    </>
  );
}
