import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { pendingFeed } from "#dashboard/actions/follow.ts";
import { actionLink, actionsLink } from "#dashboard/actions/links.ts";
import { WhereToAnswer } from "#dashboard/actions/where-to-answer.tsx";
import { t } from "#dashboard/text/language.ts";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Boundary, Failure, Loading } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Countdown } from "#dashboard/ui/time.tsx";
import type { ActionSummary } from "#model/action.ts";

const MOST_SHOWN = 5;

function Approval({ action }: { action: ActionSummary }): VNode {
  return (
    <>
      <strong class="figure toned" title={t({ en: "Time left to answer", zh: "剩余回复时间" })}>
        {action.expires_at && <Countdown until={action.expires_at} />}
      </strong>
      <div class="grow">
        <Link href={actionLink(action.action_id)} class="plain">
          <strong>
            <Text>{t(action.sentence)}</Text>
          </strong>
          {" — "}
          <Text>{t(action.decision.reasons)}</Text>
        </Link>
        <div class="muted small">
          <WhereToAnswer action={action} />
        </div>
      </div>
    </>
  );
}

function Approvals(): VNode {
  const { items, error } = pendingFeed.view.value;
  if (!items) return error ? <Failure error={error} retry={() => pendingFeed.load()} /> : <Loading />;
  return (
    <ul class="list">
      {items.length === 0 && (
        <li class="muted">
          {t({
            en: "Nothing waits for you. When the guard asks, the call shows here with the time left to answer.",
            zh: "没有待审批的调用。防护发起询问时，调用及剩余回复时间会显示在这里。",
          })}
        </li>
      )}
      {items
        .toReversed()
        .slice(0, MOST_SHOWN)
        .map((action) => (
          <li key={action.action_id} class="approval" data-tone="ask">
            <Boundary>
              <Approval action={action} />
            </Boundary>
          </li>
        ))}
      {items.length > MOST_SHOWN && (
        <li>
          <Link href={actionsLink({ status: "pending_approval" })}>
            {t({ en: "Show all that wait", zh: "显示全部待审批调用" })}
          </Link>
        </li>
      )}
    </ul>
  );
}

export function Waiting(): VNode {
  return (
    <Panel
      title={t({ en: "Waiting for you", zh: "等待你审批" })}
      hint={t({ en: "Only OpenClaw takes the answer.", zh: "只能在 OpenClaw 中回复。" })}
      flush
    >
      <Approvals />
    </Panel>
  );
}
