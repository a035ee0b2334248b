import type { VNode } from "preact";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { t } from "#dashboard/text/language.ts";
import { Badge, VerdictBadge } from "#dashboard/ui/badge.tsx";
import { type Report, SCAN_WORDS } from "#model/scan.ts";

/** The four steps. Choosing one narrows the lists to its checks. */
export function Ladder({ ladder }: Pick<Report, "ladder">): VNode {
  const chosen = useQuery().step;
  return (
    <ol class="scan-ladder" aria-label={t(SCAN_WORDS.ladder)}>
      {ladder.steps.map(({ step, title, status, open }) => {
        const pressed = chosen === String(step);
        const word = t(SCAN_WORDS[status], { count: open.length });
        return (
          <li key={step} data-tone={status === "done" ? "allow" : status === "open" ? "ask" : "neutral"}>
            <button type="button" aria-pressed={pressed} onClick={() => setQuery({ step: pressed ? undefined : step })}>
              <strong>
                {step}. {title}
              </strong>
              <span class="row">
                {status === "unknown" ? (
                  <Badge>{word}</Badge>
                ) : (
                  <VerdictBadge verdict={status === "done" ? "allow" : "ask"}>{word}</VerdictBadge>
                )}
                {step === ladder.reached + 1 && <Badge tone="accent">{t(SCAN_WORDS.next)}</Badge>}
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
