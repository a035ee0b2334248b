import "./action.css";
import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { Arguments } from "#dashboard/actions/arguments.tsx";
import { sessionLink, useIdInPath } from "#dashboard/actions/links.ts";
import { ActionVerdict, isFlagged, Outcome } from "#dashboard/actions/outcome.tsx";
import { useAction } from "#dashboard/actions/use-action.ts";
import { WhereToAnswer } from "#dashboard/actions/where-to-answer.tsx";
import { RISK_WORDS } from "#dashboard/actions/words.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { t } from "#dashboard/text/language.ts";
import { Badge } from "#dashboard/ui/badge.tsx";
import { CodeBlock } from "#dashboard/ui/copy.tsx";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Boundary, Loaded, Notice } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Action } from "#model/action.ts";
import { Context } from "./context.tsx";
import { EarlierSteps } from "./earlier-steps.tsx";
import { Effects } from "./effects.tsx";
import { Findings } from "./findings.tsx";
import { History } from "./history.tsx";
import { Permissions } from "./permissions.tsx";
import { Remedy } from "./remedy.tsx";
import { Stages } from "./stages.tsx";

const RAW = { en: "Raw JSON", zh: "原始 JSON" };

function Headline({ action, raw }: { action: Action; raw: boolean }): VNode {
  const { decision, status, resolution } = action;
  const [first, second] = isFlagged(action) ? [decision.reasons, action.sentence] : [action.sentence, decision.reasons];
  return (
    <header class="headline panel padded stack" data-tone={decision.would ?? decision.action}>
      <div class="row">
        <ActionVerdict action={action} />
        {status !== "blocked" && <Outcome action={action} />}
        {isFlagged(action) && <Badge>{t(RISK_WORDS[decision.risk])}</Badge>}
        <div class="row push">
          <Link class="button" href={sessionLink(action.session, action.action_id)}>
            {t({ en: "Show in timeline", zh: "在时间线中查看" })}
          </Link>
          <button type="button" aria-pressed={raw} onClick={() => setQuery({ view: raw ? undefined : "raw" })}>
            {t(RAW)}
          </button>
        </div>
      </div>
      <div class="stack tight">
        <h1>
          <Text>{t(first)}</Text>
        </h1>
        <p class="muted">
          <Text>{t(second)}</Text>
        </p>
      </div>
      {status === "pending_approval" && (
        <Notice tone="ask">
          <WhereToAnswer action={action} />
        </Notice>
      )}
      {resolution === "no_approver" && (
        <Notice tone="neutral">
          {t({
            en: "OpenClaw can show no card for a scheduled job or a subagent, so the call did not run. Run it from a chat, or allow it in advance with a pack.",
            zh: "OpenClaw 无法为定时任务或子智能体显示审批卡片，因此该调用没有执行。请在聊天中执行，或用策略包预先放行。",
          })}
        </Notice>
      )}
    </header>
  );
}

/** From the call, through what each stage made of it, to what the reader can do about it. */
function Explanation({ action }: { action: Action }): VNode {
  // The effects go to whichever column is the shorter.
  const hasCauses = action.earlier.length > 0;
  const effects = (
    <Panel
      title={t({ en: "Effects", zh: "效果" })}
      hint={t({ en: "what the call would do", zh: "此调用会做什么" })}
      flush
    >
      <Effects action={action} />
    </Panel>
  );
  return (
    <>
      <div class="sided">
        <div class="stack">
          <Panel title={t({ en: "The call", zh: "调用内容" })} hint={<Text mono>{action.tool}</Text>}>
            <Arguments action={action} />
          </Panel>
          <Boundary>
            <EarlierSteps action={action} />
          </Boundary>
          {!hasCauses && effects}
        </div>
        <div class="stack">
          <Panel title={t({ en: "What happened", zh: "经过" })}>
            <History action={action} />
          </Panel>
          {hasCauses && effects}
        </div>
      </div>
      <Panel title={t({ en: "The five stages", zh: "五个阶段" })} flush>
        <Stages action={action} />
      </Panel>
      <div class="sided">
        <Panel title={t({ en: "Rules", zh: "规则" })} flush>
          <Findings action={action} />
        </Panel>
        <div class="stack">
          <Panel title={t({ en: "Permissions", zh: "权限" })} flush>
            <Permissions decision={action.record.decision} />
          </Panel>
          <Panel title={t({ en: "Context", zh: "上下文" })}>
            <Context action={action} />
          </Panel>
        </div>
      </div>
      {action.remedy && (
        <Panel title={t({ en: "If this was wrong", zh: "如果判定有误" })}>
          <Remedy remedy={action.remedy} />
        </Panel>
      )}
    </>
  );
}

export default function ActionPage(): VNode {
  const id = useIdInPath();
  const raw = useQuery().view === "raw";
  return (
    <Loaded from={useAction(id)}>
      {({ action }) => (
        <>
          <Boundary>
            <Headline action={action} raw={raw} />
          </Boundary>
          {raw ? (
            <Panel title={t(RAW)}>
              <CodeBlock text={JSON.stringify(action, null, 2)} />
            </Panel>
          ) : (
            <Explanation action={action} />
          )}
        </>
      )}
    </Loaded>
  );
}
