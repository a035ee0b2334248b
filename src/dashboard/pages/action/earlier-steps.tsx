import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { CommandHint } from "#dashboard/actions/action-sentence.tsx";
import { Marked } from "#dashboard/actions/arguments.tsx";
import { actionLink } from "#dashboard/actions/links.ts";
import { ActionVerdict } from "#dashboard/actions/outcome.tsx";
import { t } from "#dashboard/text/language.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { Action, ActionSummary } from "#model/action.ts";
import type { Effect, Origin } from "#model/trace.ts";

interface Quote extends Origin {
  /** The part that the call uses. */
  value: string;
}

/** The untrusted texts from which the call took a target, a link or some words. */
function quotesOf(effects: Effect[]): Quote[] {
  const quotes = effects.flatMap(({ origin, target, borrowed }) => [origin && { ...origin, value: target }, borrowed]);
  const untrusted = quotes.filter((quote): quote is Quote => quote?.source === "untrusted" && Boolean(quote.excerpt));
  return [...new Map(untrusted.map((quote) => [quote.excerpt, quote])).values()];
}

function Excerpt({ quote: { excerpt: text = "", value } }: { quote: Quote }): VNode {
  const start = text.toLowerCase().indexOf(value.toLowerCase());
  return (
    <figure class="excerpt" data-tone="ask">
      <figcaption class="muted small">
        {t({ en: "Untrusted text that it returned", zh: "它返回的不可信文本" })}
      </figcaption>
      <blockquote class="mono">
        <Marked text={text} spans={start < 0 ? [] : [{ start, end: start + value.length }]} />
      </blockquote>
    </figure>
  );
}

function Step({ step, action }: { step: ActionSummary; action: Action }): VNode {
  const isLast = step === action;
  const sentence = <Text>{t(step.sentence)}</Text>;
  const quoted = quotesOf(action.record.decision.trace.effects).filter(({ action_id }) => action_id === step.action_id);
  const values = new Set(action.links?.filter((link) => link.action_id === step.action_id).map((link) => link.value));
  return (
    <li data-tone={isLast ? (action.decision.would ?? action.decision.action) : "accent"}>
      <div class="line">
        <span class="grow">
          {isLast ? <strong>{sentence}</strong> : <Link href={actionLink(step.action_id)}>{sentence}</Link>}
          {!isLast && <CommandHint action={step} />}{" "}
          {step.session !== action.session && <Badge>{t({ en: "another session", zh: "其他会话" })}</Badge>}
        </span>
        <ActionVerdict action={step} />
        <span class="muted wide-only">
          <Time at={step.created_at} />
        </span>
      </div>
      {quoted.slice(0, 3).map((quote) => (
        <Excerpt key={quote.excerpt} quote={quote} />
      ))}
      {values.size > 0 && quoted.length === 0 && (
        <p class="muted small">
          {t({ en: "Linked by", zh: "关联值" })} <Text mono>{[...values].join(" → ")}</Text>
        </p>
      )}
    </li>
  );
}

export function EarlierSteps({ action }: { action: Action }): VNode | null {
  const { earlier } = action;
  if (earlier.length === 0) return null;
  return (
    <Panel title={t({ en: "What led here", zh: "前因" })}>
      <ol class="steps">
        {[...earlier, action].map((step) => (
          <Step key={step.action_id} step={step} action={action} />
        ))}
      </ol>
    </Panel>
  );
}
