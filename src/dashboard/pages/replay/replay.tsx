import "./replay.css";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Link } from "wouter-preact";
import { saveFile } from "#dashboard/data/http.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import { t } from "#dashboard/text/language.ts";
import { Snippet } from "#dashboard/ui/copy.tsx";
import { Icon } from "#dashboard/ui/icon.tsx";
import { PageHeader, Panel } from "#dashboard/ui/panel.tsx";
import { Empty, Failure } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Problems } from "./problems.tsx";
import { Report } from "./report.tsx";
import { Trial } from "./trial.tsx";
import { type Run, useReplay } from "./use-replay.ts";

/** Node refuses a request whose headers pass 16 kB, so a longer pack stays out of the address. */
const ADDRESS_ROOM = 8000;

export default function Replay(): VNode {
  const linked = useQuery().pack;
  const text = useSignal(linked ?? "");
  const { run, start, stop } = useReplay();
  useEffect(() => {
    if (linked === undefined || linked === run?.pack) return;
    text.value = linked;
    start(linked);
  }, [linked]);

  const submit = (): void => {
    start(text.value);
    setQuery({ pack: encodeURIComponent(text.value).length < ADDRESS_ROOM ? text.value : undefined });
  };
  const isRunning = run && !run.answer && !run.error;
  return (
    <>
      <PageHeader
        title={t({ en: "Replay", zh: "回放" })}
        hint={t({
          en: "See what a pack would change in your own history. Nothing here is saved.",
          zh: "查看策略包会如何改变你的历史判定。此处不会保存任何内容。",
        })}
      />
      <div class="columns">
        <Panel title={t({ en: "Pack", zh: "策略包" })} hint="YAML">
          <textarea
            class="mono replay-pack"
            aria-label={t({ en: "Pack to try", zh: "要试用的策略包" })}
            placeholder={t({ en: "Paste a pack here", zh: "在此粘贴策略包" })}
            spellcheck={false}
            wrap="off"
            value={text.value}
            onInput={(event) => (text.value = event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit()}
          />
          <div class="row">
            <button type="button" class="primary" onClick={submit}>
              {t({ en: "Replay the record", zh: "回放记录" })}
            </button>
            {isRunning && (
              <>
                <progress value={run.progress} aria-label={t({ en: "Replaying", zh: "正在回放" })} />
                <button type="button" onClick={stop}>
                  {t({ en: "Stop", zh: "停止" })}
                </button>
              </>
            )}
            {run?.answer && run.pack !== text.value && (
              <span class="muted small">{t({ en: "Edited since the last replay", zh: "上次回放之后有改动" })}</span>
            )}
          </div>
          {run?.pack === text.value && <NextStep run={run} />}
        </Panel>
        <Trial pack={text.value} />
      </div>
      {run?.error && <Failure error={run.error} retry={submit} />}
      {run?.answer && "report" in run.answer && <Report report={run.answer.report} />}
      {!run && (
        <Panel title={t({ en: "Changes", zh: "变化" })} flush>
          <Empty title={t({ en: "Nothing replayed yet", zh: "尚未回放" })}>
            {t({
              en: "Paste a pack, such as an action's “If this was wrong” entry. With none, each call is checked against the policy that decided it.",
              zh: "请粘贴一个策略包，例如某次操作的“如果判定有误”条目。留空则按当时作出判定的策略逐一核对每次调用。",
            })}
            <p>
              <Link href="/rules?kind=suggestions">{t({ en: "Start from a suggestion", zh: "从一条建议开始" })}</Link>
            </p>
          </Empty>
        </Panel>
      )}
    </>
  );
}

/** The pack's faults or, where it has none, how to put it in force. */
function NextStep({ run: { pack, answer } }: { run: Run }): VNode | null {
  if (answer && "problems" in answer) return <Problems problems={answer.problems} />;
  if (!answer || !pack.trim()) return null;
  const name = answer.replaces[0] ?? `${/\bid: ([\w-]+)/.exec(pack)?.[1] ?? "my-pack"}.yaml`;
  return (
    <div class="stack tight small">
      {answer.replaces.length > 0 && (
        <p>
          {t({ en: "Tried in place of the saved ", zh: "试用时取代了已保存的 " })}
          <Text mono>{answer.replaces.join(", ")}</Text>
        </p>
      )}
      <div class="row">
        {t({ en: "To put it in force, save it in", zh: "要使其生效，请保存到" })}
        <Snippet text={answer.folder} />
        <button type="button" class="push" onClick={() => saveFile(new Blob([pack]), name)}>
          <Icon name="download" />
          {t({ en: "Download", zh: "下载" })}
        </button>
      </div>
    </div>
  );
}
