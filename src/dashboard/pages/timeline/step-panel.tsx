import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { CommandHint } from "#dashboard/actions/action-sentence.tsx";
import { Arguments } from "#dashboard/actions/arguments.tsx";
import { actionLink } from "#dashboard/actions/links.ts";
import { ActionVerdict, isFlagged, Outcome } from "#dashboard/actions/outcome.tsx";
import { useAction } from "#dashboard/actions/use-action.ts";
import { WhereToAnswer } from "#dashboard/actions/where-to-answer.tsx";
import { t } from "#dashboard/text/language.ts";
import { CodeBlock } from "#dashboard/ui/copy.tsx";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Path, Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { ActionSummary } from "#model/action.ts";
import type { Step } from "./story.ts";

/** The summary's subject stands in until the whole action has arrived. */
function Details({ summary }: { summary: ActionSummary }): VNode {
  const action = useAction(summary.action_id).data?.action;
  if (!action) return <CodeBlock text={summary.subject} />;
  const excerpt = action.outcome?.status === "not_run" ? "" : action.outcome?.excerpt;
  return (
    <>
      <Arguments action={action} />
      {excerpt && (
        <div class="stack tight">
          <span class="muted small">{t({ en: "Result", zh: "结果" })}</span>
          <CodeBlock text={excerpt} />
        </div>
      )}
    </>
  );
}

export function StepPanel({ action }: { action: ActionSummary }): VNode {
  return (
    <Panel
      title={t({ en: "This call", zh: "当前调用" })}
      hint={<Text mono>{action.tool}</Text>}
      actions={<Link href={actionLink(action.action_id)}>{t({ en: "See why", zh: "查看原因" })}</Link>}
    >
      <div class="row">
        <ActionVerdict action={action} />
        {action.status !== "blocked" && <Outcome action={action} />}
        <span class="muted push">
          <Time at={action.created_at} />
        </span>
      </div>
      <strong>
        <Text>{t(isFlagged(action) ? action.decision.reasons : action.sentence)}</Text>
      </strong>
      {action.status === "pending_approval" && <WhereToAnswer action={action} />}
      <Details key={action.action_id} summary={action} />
    </Panel>
  );
}

interface StoryProps {
  story: Step[];
  pinned?: string;
  pin(id: string): void;
}

export function StoryPanel({ story, pinned, pin }: StoryProps): VNode {
  return (
    <Panel title={t({ en: "Causal steps", zh: "因果步骤" })}>
      <ol class="steps story">
        {story.map(({ action, passes }) => (
          <li
            key={action.action_id}
            data-tone={passes === undefined ? (action.decision.would ?? action.decision.action) : "accent"}
          >
            <button type="button" aria-current={action.action_id === pinned} onClick={() => pin(action.action_id)}>
              <span class="cut">
                <Text>{t(action.sentence)}</Text>
                <CommandHint action={action} />
              </span>
            </button>
            {passes && (
              <span class="muted line">
                ↳{" "}
                <span class="grow">
                  <Path>{passes}</Path>
                </span>
              </span>
            )}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
