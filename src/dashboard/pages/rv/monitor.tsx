import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { ChainSteps, type DrawnStep } from "#dashboard/actions/chain-steps.tsx";
import { actionLink, ruleLink, sessionLink } from "#dashboard/actions/links.ts";
import { now } from "#dashboard/data/clock.ts";
import { formatDuration } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { SCOPE_WORDS } from "#dashboard/text/terms.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { MonitorScope, MonitorStatus } from "#model/monitors.ts";

function Scope({ scope, name }: { scope: MonitorScope; name: string }): VNode {
  const text = (
    <Text mono cut>
      {name}
    </Text>
  );
  return (
    <span class="line muted">
      <Badge>{t(SCOPE_WORDS[scope])}</Badge>
      {scope === "session" ? (
        <Link href={sessionLink(name)} class="plain cut">
          {text}
        </Link>
      ) : (
        text
      )}
    </span>
  );
}

export function TimeLeft({ until }: { until: number }): VNode {
  const left = Math.max(1, Math.round((until - now.value) / 1000)) * 1000;
  if (until <= now.value) return <>{t({ en: "expired", zh: "已过期" })}</>;
  return <>{t({ en: "{time} left", zh: "剩余 {time}" }, { time: formatDuration(left) })}</>;
}

function drawStep(
  { title, matched }: MonitorStatus["steps"][number],
  index: number,
  monitor: MonitorStatus,
): DrawnStep {
  const isLast = index === monitor.steps.length - 1;
  if (!matched) {
    const detail = t(
      isLast ? { en: "This would trigger it.", zh: "此步骤将触发判定。" } : { en: "Not seen yet.", zh: "尚未发生。" },
    );
    return { title, detail, state: index === monitor.next_step ? "next" : undefined };
  }
  const detail = (
    <>
      <Link href={actionLink(matched.action_id)}>
        <Text mono cut>
          {matched.value}
        </Text>
      </Link>
      {t({ en: "Matched at", zh: "匹配于" })} <Time at={matched.at} /> {matched.count > 1 && `× ${matched.count}`}
    </>
  );
  return { title, detail, state: "matched" };
}

export function Monitor({ monitor }: { monitor: MonitorStatus }): VNode {
  const { chain, title, scope, key, steps, effect, expires_at } = monitor;
  return (
    <>
      <div class="row">
        <h3>
          <Link href={ruleLink(chain)} class="plain">
            <Text>{t(title)}</Text>
          </Link>
        </h3>
        <Scope scope={scope} name={key} />
        <span class="push muted">
          <TimeLeft until={expires_at} />
        </span>
      </div>
      <ChainSteps steps={steps.map((step, index) => drawStep(step, index, monitor))} effect={effect} />
    </>
  );
}
