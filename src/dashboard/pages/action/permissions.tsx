import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { ruleLink } from "#dashboard/actions/links.ts";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Decision } from "#model/decision.ts";

function YesNo({ yes }: { yes: boolean }): VNode {
  return (
    <VerdictBadge verdict={yes ? "allow" : "ask"}>
      {t(yes ? { en: "Yes", zh: "是" } : { en: "No", zh: "否" })}
    </VerdictBadge>
  );
}

function EntryLink({ id }: { id: string }): VNode {
  return (
    <Link href={ruleLink(id)}>
      <Text mono>{id}</Text>
    </Link>
  );
}

/** What the call requests, against what its principal holds and what the user's task needs. */
export function Permissions({ decision: { trace, semantics, policy_decision } }: { decision: Decision }): VNode {
  const { requested_delta, excessive_permissions } = policy_decision;
  const columns: Column<string>[] = [
    { title: { en: "Requested", zh: "请求的权限" }, cell: (op) => <EntryLink id={op} /> },
    { title: { en: "Held", zh: "已持有" }, size: "fit", cell: (op) => <YesNo yes={!requested_delta.includes(op)} /> },
    {
      title: { en: "Necessary", zh: "任务所需" },
      size: "fit",
      cell: (op) => <YesNo yes={!excessive_permissions.includes(op)} />,
    },
  ];
  const requested = [...new Set(trace.effects.map(({ op }) => op))];
  return (
    <>
      <Table label={t({ en: "Permissions", zh: "权限" })} columns={columns} rows={requested} keyOf={(op) => op} />
      <p class="row muted footnote">
        {semantics.purpose.length === 0
          ? t({
              en: "The prompt asks for no task that needs this call. Reads always count as necessary.",
              zh: "提示词中没有需要此调用的任务。读取操作始终视为必要。",
            })
          : t({ en: "The prompt asks for", zh: "提示词要求的任务" })}
        {semantics.purpose.map((id) => (
          <EntryLink key={id} id={id} />
        ))}
      </p>
    </>
  );
}
