import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { sessionLink } from "#dashboard/actions/links.ts";
import { NoActions } from "#dashboard/actions/no-actions.tsx";
import { Interruptions } from "#dashboard/actions/verdict-counts.tsx";
import { FIELDS, sayPrincipal } from "#dashboard/actions/words.ts";
import { withQuery } from "#dashboard/data/http.ts";
import { useQuery } from "#dashboard/data/query.ts";
import { useResource } from "#dashboard/data/resource.ts";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { PageHeader } from "#dashboard/ui/panel.tsx";
import { Loaded } from "#dashboard/ui/states.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { Reads, SessionSummary } from "#model/api.ts";
import page from "./page.ts";

const PAGE_SIZE = 50;

const COLUMNS: Column<SessionSummary>[] = [
  {
    title: FIELDS.session,
    size: "fill",
    cell: ({ session, title }) => (
      <Link href={sessionLink(session)}>
        <Text cut>{title || session}</Text>
      </Link>
    ),
  },
  { title: { en: "Interruptions", zh: "中断" }, size: "fit", cell: ({ counts }) => <Interruptions counts={counts} /> },
  {
    title: { en: "Calls", zh: "调用数" },
    size: "number",
    wideOnly: true,
    cell: ({ counts }) => formatCount(counts.allow + counts.ask + counts.block),
  },
  { title: FIELDS.principal, size: "fit", wideOnly: true, cell: (it) => <Text cut>{sayPrincipal(it.principal)}</Text> },
  { title: FIELDS.agent, size: "fit", wideOnly: true, cell: ({ agent }) => <Text cut>{agent}</Text> },
  {
    title: { en: "Key", zh: "会话标识" },
    size: "fit",
    wideOnly: true,
    cell: ({ session }) => (
      <span class="muted">
        <Text mono cut>
          {session}
        </Text>
      </span>
    ),
  },
  {
    title: { en: "Last active", zh: "最近活动" },
    size: "number",
    wideOnly: true,
    cell: (it) => <Time at={it.last_at} />,
  },
];

export default function Sessions(): VNode {
  const { before } = useQuery();
  const url = withQuery("/api/sessions", { before, limit: PAGE_SIZE });
  const sessions = useResource<Reads["/api/sessions"]>(url, { on: ["action.created"] });
  const next = sessions.data?.next;
  return (
    <>
      <PageHeader
        title={t(page.title)}
        hint={t({ en: "Open one to see its calls on a timeline.", zh: "打开会话即可在时间线上查看其调用。" })}
      />
      <div class="panel">
        <Loaded from={sessions}>
          {({ items }) =>
            items.length ? (
              <Table label={t(page.title)} columns={COLUMNS} rows={items} keyOf={(it) => it.session} />
            ) : (
              <NoActions />
            )
          }
        </Loaded>
      </div>
      <div class="row">
        {before && (
          <Link class="button" href={page.path}>
            {t({ en: "Newest", zh: "最新" })}
          </Link>
        )}
        {next !== undefined && (
          <Link class="button" href={withQuery(page.path, { before: next })}>
            {t({ en: "Older", zh: "更早" })}
          </Link>
        )}
      </div>
    </>
  );
}
