import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { actionsLink } from "#dashboard/actions/links.ts";
import { ENDING_WORDS } from "#dashboard/actions/words.ts";
import { health, status } from "#dashboard/data/live.ts";
import { guardState } from "#dashboard/shell/guard-state.ts";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { PROFILE_WORDS } from "#dashboard/text/terms.ts";
import { Icon, type IconName } from "#dashboard/ui/icon.tsx";
import type { ActionFilter, Summary } from "#model/api.ts";
import type { Phrase } from "#model/language.ts";

const FIGURES: [count: keyof Summary["counts"], Phrase, ActionFilter, IconName?][] = [
  ["total", { en: "Calls judged", zh: "已判定调用" }, {}],
  ["allow", { en: "Allowed", zh: "已允许" }, { verdict: "allow" }, "allow"],
  ["ask", { en: "Asked", zh: "已询问" }, { verdict: "ask" }, "ask"],
  ["block", { en: "Blocked", zh: "已拦截" }, { verdict: "block" }, "block"],
  ["no_approver", ENDING_WORDS.no_approver, { resolution: "no_approver" }],
];

/** Under the `observe` profile nothing is asked or blocked, and a count of such verdicts must not claim it. */
const UNENFORCED: Record<"ask" | "block", Record<"all" | "some", Phrase>> = {
  ask: { all: { en: "Would ask", zh: "本会询问" }, some: { en: "Asked, or would ask", zh: "已询问或本会询问" } },
  block: {
    all: { en: "Would block", zh: "本会拦截" },
    some: { en: "Blocked, or would block", zh: "已拦截或本会拦截" },
  },
};

function unenforcedWord(name: keyof Summary["counts"], { counts }: Summary): Phrase | undefined {
  if (name !== "ask" && name !== "block") return undefined;
  const unenforced = counts[`would_${name}`];
  return unenforced > 0 ? UNENFORCED[name][unenforced === counts[name] ? "all" : "some"] : undefined;
}

function Guard(): VNode {
  const { tone, word } = guardState.value;
  const current = status.value;
  const policy =
    current &&
    t(
      {
        en: "{profile} profile · {rules} rules and chains · policy {fingerprint}",
        zh: "{profile}模式 · {rules} 条规则与行为链 · 策略 {fingerprint}",
      },
      {
        profile: t(PROFILE_WORDS[current.profile]),
        rules: health.value?.policy_rule_count ?? "–",
        fingerprint: current.policy_fingerprint.slice(0, 8),
      },
    );
  return (
    <Link href="/settings" class="plain guard" data-tone={tone}>
      <Icon name="shield" />
      <span class="grow">
        <strong class="figure toned">{t(word)}</strong>
        <span class="muted">{policy ?? "–"}</span>
      </span>
    </Link>
  );
}

/** Whether the guard is on, with which policy, and what it has decided so far. */
export function Figures({ summary }: { summary?: Summary }): VNode {
  return (
    <section class="panel figures" aria-label={t({ en: "Totals", zh: "总计" })}>
      <Guard />
      {FIGURES.map(([name, word, filter, icon]) => (
        <Link key={name} href={actionsLink(filter)} class="plain">
          <strong class="figure">{summary ? formatCount(summary.counts[name]) : "–"}</strong>{" "}
          <span class="muted" data-tone={icon}>
            {icon && <Icon name={icon} />} {t((summary && unenforcedWord(name, summary)) ?? word)}
          </span>
        </Link>
      ))}
    </section>
  );
}
