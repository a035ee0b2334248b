import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { ruleLink } from "#dashboard/actions/links.ts";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Boundary } from "#dashboard/ui/states.tsx";
import { type Column, Table } from "#dashboard/ui/table.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Action } from "#model/action.ts";
import type { Clause, Finding, FindingKind } from "#model/decision.ts";
import type { Phrase } from "#model/language.ts";

const GROUPS: [Finding["standing"], Phrase][] = [
  ["decided", { en: "Decided", zh: "起决定作用" }],
  ["outranked", { en: "Outranked", zh: "被更高优先级覆盖" }],
  ["unevaluated", { en: "Could not be evaluated", zh: "无法求值" }],
];

const KIND_WORDS: Record<FindingKind, Phrase> = {
  rule: { en: "rule", zh: "规则" },
  protection: { en: "self-protection", zh: "自我保护" },
  relation: { en: "relation", zh: "组合关系" },
  chain: { en: "chain", zh: "行为链" },
  permission: { en: "permission", zh: "权限" },
  grant: { en: "grant", zh: "授权" },
  exception: { en: "exception", zh: "例外" },
  fault: { en: "fault", zh: "故障" },
  advice: { en: "model's advice", zh: "模型建议" },
};

/** These come from the engine itself, and have no entry on the Rules page. */
const UNLISTED: FindingKind[] = ["permission", "fault", "advice"];

const CLAUSE_COLUMNS: Column<Clause>[] = [
  {
    title: { en: "Clause", zh: "条件" },
    cell: ({ fact, negated }) => <Text mono>{`${negated ? "unless" : "when"} ${fact}`}</Text>,
  },
  { title: { en: "Is one of", zh: "期望值" }, cell: ({ expected }) => <Text mono>{expected.join(", ")}</Text> },
  {
    title: { en: "Observed", zh: "观测值" },
    cell: ({ observed }) =>
      observed ? (
        <strong>
          <Text mono>{observed.join(", ") || "–"}</Text>
        </strong>
      ) : (
        <span class="toned" data-tone="ask">
          {t({ en: "could not be established", zh: "无法确定" })}
        </span>
      ),
  },
];

interface Explained extends Finding {
  explanation?: Action["explanations"][number];
}

/** One entry of the policy. It is shown for the first effect that it matched, and counts the others. */
function Entry({ findings: [finding, ...others], open }: { findings: Explained[]; open: boolean }): VNode | null {
  if (!finding) return null;
  const { id, kind, verdict, clauses, explanation } = finding;
  const name = <Text mono>{id}</Text>;
  const rationale = t(explanation?.rationale ?? "");
  return (
    <details class="finding" open={open}>
      <summary>
        <VerdictBadge verdict={verdict} /> <Text>{t(explanation?.reason ?? id)}</Text>
      </summary>
      <div class="stack tight">
        <p class="muted small">
          {UNLISTED.includes(kind) ? name : <Link href={ruleLink(id)}>{name}</Link>} · {t(KIND_WORDS[kind])}
          {explanation?.source && <Text>{` · ${explanation.source}`}</Text>}
          {others.length > 0 &&
            t({ en: " · and for {count} more", zh: " · 另有 {count} 处" }, { count: others.length })}
        </p>
        {rationale && (
          <p class="muted">
            <Text>{rationale}</Text>
          </p>
        )}
        {clauses && clauses.length > 0 && (
          <Table label={id} columns={CLAUSE_COLUMNS} rows={clauses} keyOf={(_, index) => index} />
        )}
      </div>
    </details>
  );
}

export function Findings({ action: { record, explanations } }: { action: Action }): VNode {
  const findings = record.decision.findings.map((finding, index) => ({ ...finding, explanation: explanations[index] }));
  return (
    <ul class="list findings">
      {GROUPS.map(([standing, title]) => {
        const members = findings.filter((finding) => finding.standing === standing);
        const entries = [...Map.groupBy(members, ({ id }) => id)];
        return (
          <li key={standing} aria-label={t(title)}>
            <h3>
              {t(title)} <span class="muted">{entries.length || t({ en: "none", zh: "无" })}</span>
            </h3>
            {entries.map(([id, ofEntry], index) => (
              <Boundary key={id}>
                <Entry findings={ofEntry} open={index === 0 && standing !== "outranked"} />
              </Boundary>
            ))}
          </li>
        );
      })}
    </ul>
  );
}
