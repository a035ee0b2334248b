import type { ComponentChildren, VNode } from "preact";
import { Marked } from "#dashboard/actions/arguments.tsx";
import { ENDING_WORDS, PRINCIPAL_WORDS, STATUS_WORDS } from "#dashboard/actions/words.ts";
import { formatCount, formatDuration } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { CodeBlock } from "#dashboard/ui/copy.tsx";
import { Notice } from "#dashboard/ui/states.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { Action, Ending } from "#model/action.ts";
import type { Verdict } from "#model/decision.ts";
import type { Phrase } from "#model/language.ts";
import type { Outcome } from "#model/record.ts";

const JUDGED: Record<Verdict, Phrase> = {
  allow: { en: "Allowed by the guard", zh: "防护已放行" },
  ask: { en: "The guard asked for approval", zh: "防护发起了审批" },
  block: { en: "Blocked by the guard. It did not run.", zh: "防护已拦截，调用未执行。" },
};

const ENDINGS: Record<Ending, Phrase> = {
  "allow-once": {
    en: "Approved on OpenClaw's card, for this call only.",
    zh: "已在 OpenClaw 卡片上批准，仅限本次调用。",
  },
  "allow-always": {
    en: "Approved on OpenClaw's card, with a grant for the same call.",
    zh: "已在 OpenClaw 卡片上批准，并为相同调用授权。",
  },
  denied: { en: "Refused on OpenClaw's card. It did not run.", zh: "已在 OpenClaw 卡片上拒绝，调用未执行。" },
  timeout: { en: "The card got no answer in time. It did not run.", zh: "卡片未在时限内得到回复，调用未执行。" },
  cancelled: {
    en: "The run was stopped before an answer. It did not run.",
    zh: "运行在得到回复前被中止，调用未执行。",
  },
  no_approver: {
    en: "OpenClaw had nobody to show the card to. It did not run.",
    zh: "OpenClaw 找不到可审批的人，调用未执行。",
  },
  gateway_lost: { en: "The gateway stopped before an answer was recorded.", zh: "网关在记录到回复之前已停止。" },
};

function Moment({ at, title, children }: { at?: string; title: Phrase; children?: ComponentChildren }): VNode {
  return (
    <li class="stack tight">
      <div class="line">
        <strong class="grow">{t(title)}</strong>
        <span class="muted">{at && <Time at={at} />}</span>
      </div>
      {children}
    </li>
  );
}

function Result({ outcome: { excerpt, size, duration_ms, drift } }: { outcome: Outcome }): VNode {
  const length = t({ en: "{count} characters returned", zh: "返回 {count} 个字符" }, { count: formatCount(size) });
  return (
    <>
      <p class="muted">{duration_ms === undefined ? length : `${formatDuration(duration_ms)} · ${length}`}</p>
      {excerpt && <CodeBlock text={excerpt} />}
      {drift && (
        <Notice tone="block">
          {t({
            en: "Another plugin changed the arguments after the verdict. These ran:",
            zh: "另一个插件在判定之后修改了参数。实际执行的是：",
          })}
          <CodeBlock text={JSON.stringify(drift, null, 2)} />
        </Notice>
      )}
    </>
  );
}

/** The prompt, the verdict, the approval and the result, in order. */
export function History({ action }: { action: Action }): VNode {
  const { prompt, resolution, outcome, status } = action;
  const who = t(PRINCIPAL_WORDS[action.principal.kind]);
  return (
    <ol class="moments">
      {prompt && (
        <Moment title={t({ en: "Prompt · {who}", zh: "提示词 · {who}" }, { who })}>
          <blockquote class="prompt">
            <Marked text={prompt} spans={[]} />
          </blockquote>
        </Moment>
      )}
      <Moment at={action.created_at} title={JUDGED[action.decision.action]}>
        <p class="muted">
          {t({ en: "Judged in {time}", zh: "判定用时 {time}" }, { time: formatDuration(action.micros / 1000) })}
        </p>
      </Moment>
      {resolution && (
        <Moment at={action.resolved_at} title={ENDING_WORDS[resolution]}>
          <p class="muted">{t(ENDINGS[resolution])}</p>
        </Moment>
      )}
      {status === "pending_approval" && (
        <Moment at={action.expires_at} title={{ en: "Times out unless answered", zh: "若无回复将超时" }} />
      )}
      {outcome && outcome.status !== "not_run" && (
        <Moment at={action.finished_at} title={STATUS_WORDS[outcome.status]}>
          <Result outcome={outcome} />
        </Moment>
      )}
      {(status === "executing" || status === "approved") && <Moment title={{ en: "No result yet", zh: "尚无结果" }} />}
    </ol>
  );
}
