import type { VNode } from "preact";
import { ACTION_EVENTS } from "#dashboard/data/live.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import { PageHeader, Panel } from "#dashboard/ui/panel.tsx";
import { Empty, Loaded } from "#dashboard/ui/states.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { ActionSummary } from "#model/action.ts";
import type { Reads } from "#model/api.ts";

const COLUMNS: Column<ActionSummary>[] = [
  { title: { en: "Time", zh: "时间" }, size: "fit", cell: (action) => <Time at={action.created_at} /> },
  {
    title: { en: "Verdict", zh: "判定" },
    size: "fit",
    cell: (action) => <VerdictBadge verdict={action.decision.action} />,
  },
  { title: { en: "Action", zh: "操作" }, size: "fill", cell: (action) => <Text cut>{t(action.sentence)}</Text> },
];

export default function Overview(): VNode {
  const actions = useResource<Reads["/api/actions"]>("/api/actions", { on: ACTION_EVENTS });
  const title = t({ en: "Latest actions", zh: "最近的操作" });
  return (
    <>
      <PageHeader title={t({ en: "Overview", zh: "概览" })} />
      <Panel title={title} flush>
        <Loaded from={actions}>
          {({ items }) =>
            items.length ? (
              <Table label={title} columns={COLUMNS} rows={items} keyOf={(action) => action.action_id} />
            ) : (
              <Empty title={t({ en: "No actions yet", zh: "还没有操作" })} />
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
