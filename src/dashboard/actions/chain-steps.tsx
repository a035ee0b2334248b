import "./chain-steps.css";
import type { ComponentChildren, VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Verdict } from "#model/decision.ts";
import type { Phrase } from "#model/language.ts";

export interface DrawnStep {
  title: Phrase;
  state?: "matched" | "next";
  detail?: ComponentChildren;
}

/** A chain as its steps in a row. The verdict falls on the last. */
export function ChainSteps({ steps, effect }: { steps: DrawnStep[]; effect: Verdict }): VNode {
  return (
    <ol class="chain">
      {steps.map(({ title, state, detail }, index) => {
        const isLast = index === steps.length - 1;
        return (
          <li key={index} class={state} data-tone={isLast ? effect : "accent"}>
            <div class="line">
              <span class="step-number">{index + 1}</span>
              <span class="grow">
                <Text>{t(title)}</Text>
              </span>
              {isLast && <VerdictBadge verdict={effect} />}
            </div>
            {detail && <div class="muted small">{detail}</div>}
          </li>
        );
      })}
    </ol>
  );
}
