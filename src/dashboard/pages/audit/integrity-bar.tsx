import "./integrity-bar.css";
import type { VNode } from "preact";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { INTEGRITY_STATES, type Integrity, type IntegrityState } from "#model/audit.ts";
import type { Phrase } from "#model/language.ts";

/** More would each be thinner than their least width. */
const MOST_RANGES = 80;

export const STATE_WORDS: Record<IntegrityState, Phrase> = {
  verified: { en: "verified", zh: "已验证" },
  pruned: { en: "pruned", zh: "已清理" },
  unchecked: { en: "unchecked", zh: "未验证" },
  unreadable: { en: "unreadable", zh: "无法读取" },
  invalid: { en: "invalid", zh: "无效" },
};

function sayCount(state: IntegrityState, records: number): string {
  return `${formatCount(records)} ${t(STATE_WORDS[state])}`;
}

/** The record from its first stream to its last. The smallest range still shows. */
export function IntegrityBar({ integrity: { ranges, counts } }: { integrity: Integrity }): VNode {
  const totals = INTEGRITY_STATES.map((state) => ({ state, records: counts[state] })).filter(({ records }) => records);
  return (
    <div class="integrity stack tight">
      <div
        class="integrity-bar"
        role="img"
        aria-label={totals.map(({ state, records }) => sayCount(state, records)).join(", ")}
      >
        {(ranges.length > MOST_RANGES ? totals : ranges).map(({ state, records }, index) => (
          <span key={index} data-state={state} style={{ flexGrow: records }} title={sayCount(state, records)} />
        ))}
      </div>
      <div class="row small">
        {totals.map(({ state, records }) => (
          <span key={state} class="integrity-key">
            <i data-state={state} />
            {sayCount(state, records)}
          </span>
        ))}
      </div>
    </div>
  );
}
