import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Countdown } from "#dashboard/ui/time.tsx";
import type { ActionSummary } from "#model/action.ts";
import { ENDING_WORDS, STATUS_WORDS } from "./words.ts";

/** What became of an action. An ask shows how it ended, unless the call then failed. */
export function Outcome({ action }: { action: ActionSummary }): VNode {
  const { status, resolution, expires_at } = action;
  if (status === "pending_approval") {
    return (
      <Badge tone="ask">
        {t(STATUS_WORDS[status])} {expires_at && <Countdown key={expires_at} until={expires_at} />}
      </Badge>
    );
  }
  const word = resolution && status !== "failed" ? ENDING_WORDS[resolution] : STATUS_WORDS[status];
  return <span class={status === "executed" && !resolution ? "muted" : undefined}>{t(word)}</span>;
}

const WOULD = { ask: { en: "Would ask", zh: "本会询问" }, block: { en: "Would block", zh: "本会拦截" } };

/** An action's verdict or, under the `observe` profile, the one that was not enforced. */
export function ActionVerdict({ action: { decision } }: { action: ActionSummary }): VNode {
  const { action, would } = decision;
  if (!would || would === "allow") return <VerdictBadge verdict={action} />;
  return (
    <VerdictBadge verdict={would}>
      <span class="unenforced">{t(WOULD[would])}</span>
    </VerdictBadge>
  );
}

/** Whether the guard had something to say about it. */
export function isFlagged({ decision }: ActionSummary): boolean {
  return (decision.would ?? decision.action) !== "allow";
}
