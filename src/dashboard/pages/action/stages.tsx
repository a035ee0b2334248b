import type { ComponentChildren, VNode } from "preact";
import { Link } from "wouter-preact";
import { ruleLink } from "#dashboard/actions/links.ts";
import { FIELDS, RISK_WORDS } from "#dashboard/actions/words.ts";
import { t } from "#dashboard/text/language.ts";
import { DATA_WORDS } from "#dashboard/text/terms.ts";
import { type Tone, VERDICT_WORDS } from "#dashboard/ui/badge.tsx";
import { Facts } from "#dashboard/ui/panel.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Action } from "#model/action.ts";
import type { Finding, PolicyDecision, Verdict } from "#model/decision.ts";
import type { Phrase } from "#model/language.ts";

interface Stage {
  title: Phrase;
  /** What it found, in a few words. */
  found: string;
  /** Set for a stage that decided. */
  tone?: Tone;
  facts: [Phrase, ComponentChildren][];
}

const MATCH_WORDS: Record<PolicyDecision["match_status"], Phrase> = {
  matched: { en: "No rule stops it", zh: "没有规则阻止" },
  partial: { en: "The policy covers it in part", zh: "策略部分覆盖" },
  unknown: { en: "The policy does not know it", zh: "策略无法识别" },
  conflict: { en: "Rules disagree", zh: "规则相互冲突" },
};

const RULED: Record<Verdict, Phrase> = {
  allow: MATCH_WORDS.matched,
  ask: { en: "A rule asks about it", zh: "有规则要求询问" },
  block: { en: "A rule blocks it", zh: "有规则将其拦截" },
};

const NONE = { en: "none", zh: "无" };

function names(values: string[], separator = ", "): VNode | undefined {
  return values.length ? <Text mono>{[...new Set(values)].join(separator)}</Text> : undefined;
}

function entries(ids: string[]): VNode[] | undefined {
  if (ids.length === 0) return undefined;
  return [...new Set(ids)].map((id) => (
    <Link key={id} href={ruleLink(id)} class="entry">
      <Text mono>{id}</Text>
    </Link>
  ));
}

function verdictOf(findings: Finding[]): Verdict | undefined {
  return findings.find(({ standing, verdict }) => standing === "decided" && verdict !== "allow")?.verdict;
}

function stagesOf({ call, decision }: Action["record"]): Stage[] {
  const { semantics, trace, policy_decision: policy, findings } = decision;
  const chains = findings.filter(({ kind }) => kind === "chain");
  const others = findings.filter(({ kind }) => kind !== "chain");
  const verdict = decision.would ?? decision.action;
  const ruled = verdictOf(others);
  const count = trace.effects.length;
  return [
    {
      title: { en: "Semantics", zh: "语义" },
      found: t({ en: count === 1 ? "1 effect" : "{count} effects", zh: "{count} 个效果" }, { count }),
      facts: [
        [{ en: "Intent", zh: "意图" }, names([semantics.intent])],
        [{ en: "Data", zh: "数据" }, t(DATA_WORDS[semantics.classification])],
        [{ en: "Labels", zh: "标签" }, names(Object.values(semantics.labels).flat())],
        [{ en: "Understood", zh: "理解程度" }, `${Math.round(semantics.confidence * 100)}%`],
      ],
    },
    {
      title: { en: "Authorization trace", zh: "授权轨迹" },
      found: t(
        policy.missing_features.length
          ? { en: "Features are missing", zh: "缺少特征" }
          : { en: "Complete", zh: "完整" },
      ),
      facts: [
        [FIELDS.principal, names([call.principal.id])],
        [{ en: "Lineage", zh: "权限来源" }, names(call.principal.lineage, " → ")],
        [{ en: "Limits", zh: "约束" }, names(semantics.constraints)],
        [{ en: "Missing", zh: "缺失特征" }, names(policy.missing_features) ?? t(NONE)],
      ],
    },
    {
      title: { en: "Knowledge base", zh: "权限知识库" },
      found: t(ruled ? RULED[ruled] : MATCH_WORDS[policy.match_status]),
      tone: ruled,
      facts: [
        [{ en: "Match", zh: "匹配" }, names([policy.match_status])],
        [{ en: "Entries", zh: "命中条目" }, new Set(others.map(({ id }) => id)).size],
        [{ en: "Toxic mix", zh: "危险组合" }, entries(policy.combo_violations) ?? t(NONE)],
      ],
    },
    {
      title: { en: "Runtime verification", zh: "运行时验证" },
      found: t(
        chains.length
          ? { en: "It completes a chain", zh: "构成完整的行为链" }
          : { en: "It completes no chain", zh: "未构成行为链" },
      ),
      tone: verdictOf(chains),
      facts: [
        [{ en: "Chain", zh: "行为链" }, entries(chains.map(({ id }) => id)) ?? t(NONE)],
        [{ en: "After", zh: "前序步骤" }, names(chains[0]?.causes?.map(({ step }) => step) ?? [], " → ")],
      ],
    },
    {
      title: FIELDS.verdict,
      found: t(VERDICT_WORDS[verdict]),
      tone: verdict,
      facts: [
        [{ en: "Risk", zh: "风险" }, t(RISK_WORDS[decision.risk])],
        [{ en: "Effect", zh: "处置" }, names([policy.effect])],
        [{ en: "Enforced", zh: "是否执行" }, decision.would && t({ en: "no: observe profile", zh: "否：观察模式" })],
      ],
    },
  ];
}

export function Stages({ action }: { action: Action }): VNode {
  return (
    <ol class="stages">
      {stagesOf(action.record).map(({ title, found, tone, facts }) => (
        <li key={t(title)} class="stack tight" data-tone={tone}>
          <h3>{t(title)}</h3>
          <strong class={tone && "toned"}>{found}</strong>
          <Facts items={facts.map(([name, value]) => [t(name), value])} />
        </li>
      ))}
    </ol>
  );
}
