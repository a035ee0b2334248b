import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { ChainSteps, type DrawnStep } from "#dashboard/actions/chain-steps.tsx";
import { actionLink, ruleLink } from "#dashboard/actions/links.ts";
import { now } from "#dashboard/data/clock.ts";
import { formatDuration } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Path, Text } from "#dashboard/ui/text.tsx";
import type { MonitorStatus, WindowStatus } from "#model/monitors.ts";
import { isDone } from "./scopes.ts";

export function TimeLeft({ until }: { until: number }): VNode {
  const left = Math.ceil((until - now.value) / 1000) * 1000;
  if (left <= 0) return <>{t({ en: "expired", zh: "已过期" })}</>;
  return <>{t({ en: "{time} left", zh: "剩余 {time}" }, { time: formatDuration(left) })}</>;
}

/** A path or address, which leads to the call that it stems from if there was one. */
export function Traced({ text, action }: { text: string; action?: string }): VNode {
  const value = <Path>{text}</Path>;
  return action ? <Link href={actionLink(action)}>{value}</Link> : value;
}

export function Monitor({ monitor, window }: { monitor: MonitorStatus; window?: WindowStatus }): VNode {
  const { chain, title, steps, effect, expires_at, next_step } = monitor;
  const drawn = steps.map(({ title, matched }, index): DrawnStep => {
    if (matched) {
      // A step can also be matched by a turn's own message, which is no call and is in no window.
      const call = window?.entries.find(({ action_id }) => action_id === matched.action_id);
      const text = matched.count > 1 ? `${matched.count} × ${matched.value}` : matched.value;
      return {
        title,
        state: isDone(monitor, index) ? "matched" : "next",
        detail: <Traced text={text} action={call?.action_id} />,
      };
    }
    const detail = index === steps.length - 1 && t({ en: "This would trigger it.", zh: "此步骤将触发判定。" });
    return { title, detail, state: index === next_step ? "next" : undefined };
  });
  return (
    <>
      <div class="line">
        <h3 class="grow">
          <Link href={ruleLink(chain)} class="plain">
            <Text>{t(title)}</Text>
          </Link>
        </h3>
        <span class="muted">
          <TimeLeft until={expires_at} />
        </span>
      </div>
      <ChainSteps steps={drawn} effect={effect} />
    </>
  );
}
