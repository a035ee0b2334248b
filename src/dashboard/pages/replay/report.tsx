import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Icon } from "#dashboard/ui/icon.tsx";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Empty, Notice } from "#dashboard/ui/states.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import { CHANGE_TITLES, CHANGES, type ChangedCalls, type ReplayReport, type Ruling } from "#model/replay.ts";

function Shift({ before, after }: { before: Ruling; after?: Ruling }): VNode {
  return (
    <span class="replay-shift">
      <VerdictBadge verdict={before.verdict} />
      <Icon name="next" />
      <span class="unseen">{t({ en: " becomes ", zh: " 变为 " })}</span>
      {after ? <VerdictBadge verdict={after.verdict} /> : <Badge>?</Badge>}
    </span>
  );
}

function CallCell({ change, action_id, tool, subject, before, after, missing }: ChangedCalls): VNode {
  // For a newly allowed call, what matters is the objection that goes away.
  const why = missing ?? (change === "allowed" || !after ? before : after).reasons;
  return (
    <>
      <Link href={`/actions/${action_id}`}>
        <Text mono cut>
          {subject === tool ? tool : `${tool} ${subject}`}
        </Text>
      </Link>
      <p class="muted small replay-why">
        <Text>{t(why)}</Text>
      </p>
    </>
  );
}

const COLUMNS: Column<ChangedCalls>[] = [
  { title: { en: "Verdict", zh: "判定" }, size: "fit", wideOnly: true, cell: (row) => <Shift {...row} /> },
  { title: { en: "Call", zh: "调用" }, size: "fill", cell: (row) => <CallCell {...row} /> },
  { title: { en: "Times", zh: "次数" }, size: "number", cell: (row) => formatCount(row.count) },
  { title: { en: "Latest", zh: "最近" }, size: "fit", wideOnly: true, cell: (row) => <Time at={row.at} /> },
];

export function Report({ report }: { report: ReplayReport }): VNode {
  const { calls, counts, changes, unlisted, unreadable } = report;
  if (calls === 0) {
    return (
      <Empty title={t({ en: "The record holds no calls yet", zh: "记录中还没有调用" })}>
        {t({
          en: "Try a single call above, or come back once the agent has worked.",
          zh: "可以在上方试判一次调用，或等智能体工作之后再来。",
        })}
      </Empty>
    );
  }
  const changed = calls - counts.same - counts.cannot_tell;
  const sum =
    changed > 0
      ? {
          en: "{changed} of {calls} recorded calls would change.",
          zh: "{calls} 次已记录的调用中，有 {changed} 次会改变。",
        }
      : { en: "No verdict changes. Calls replayed: {calls}.", zh: "没有判定发生变化。已回放 {calls} 次调用。" };
  return (
    <>
      <Notice tone={changed > 0 ? "accent" : "neutral"}>
        <p role="status">
          {t(sum, { changed: formatCount(changed), calls: formatCount(calls) })}
          {counts.cannot_tell > 0 &&
            t({ en: " Cannot tell: {cannot_tell}.", zh: "有 {cannot_tell} 次无法判断。" }, counts)}
          {unlisted > 0 &&
            t({ en: " Counted but not listed: {unlisted}.", zh: "另有 {unlisted} 次已计入但未列出。" }, { unlisted })}
          {unreadable > 0 &&
            t({ en: " Unreadable lines: {unreadable}.", zh: "有 {unreadable} 行无法读取。" }, { unreadable })}
        </p>
      </Notice>
      {CHANGES.filter((change) => counts[change] > 0).map((change) => (
        <Panel key={change} title={t(CHANGE_TITLES[change])} hint={formatCount(counts[change])} flush>
          <Table
            label={t(CHANGE_TITLES[change])}
            columns={COLUMNS}
            rows={changes.filter((row) => row.change === change)}
            keyOf={(_, index) => index}
          />
        </Panel>
      ))}
    </>
  );
}
