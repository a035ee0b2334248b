import type { VNode } from "preact";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import type { Verdict } from "#model/decision.ts";

export type Counts = Record<Verdict, number>;

const WORDS = {
  block: { en: "{count} blocked", zh: "拦截 {count}" },
  ask: { en: "{count} asked", zh: "询问 {count}" },
};

export function sayCalls({ allow, ask, block }: Counts): string {
  const total = allow + ask + block;
  return t({ en: total === 1 ? "1 call" : "{count} calls", zh: "{count} 次调用" }, { count: formatCount(total) });
}

/** How many calls were blocked or asked about; nothing where all were allowed. */
export function Interruptions({ counts }: { counts: Counts }): VNode {
  return (
    <span class="line">
      {(["block", "ask"] as const).map(
        (verdict) =>
          counts[verdict] > 0 && (
            <VerdictBadge key={verdict} verdict={verdict}>
              {t(WORDS[verdict], { count: formatCount(counts[verdict]) })}
            </VerdictBadge>
          ),
      )}
    </span>
  );
}
