import type { ComponentChildren, VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import type { Verdict } from "#model/decision.ts";
import { Icon } from "./icon.tsx";

/** The colours of `tokens.css`: fine, needs a look, bad, selected, and none. */
export type Tone = Verdict | "accent" | "neutral";

export const VERDICT_WORDS = {
  allow: { en: "Allow", zh: "允许" },
  ask: { en: "Ask", zh: "询问" },
  block: { en: "Block", zh: "拦截" },
};

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** A verdict as a word, a shape and a colour. `children` replaces the word, as in "Pass" or "Broken". */
export function VerdictBadge({ verdict, children }: { verdict: Verdict; children?: ComponentChildren }): VNode {
  return (
    <span class="badge verdict" data-tone={verdict}>
      <Icon name={verdict} />
      {children ?? t(VERDICT_WORDS[verdict])}
    </span>
  );
}
