import "./arguments.css";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { CodeBlock } from "#dashboard/ui/copy.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Action } from "#model/action.ts";
import type { Span } from "#model/trace.ts";
import { leavesOf, piecesOf } from "./marks.ts";

const MOST_SHOWN = 12;

/** A text with its spans marked, and its long unmarked stretches folded. */
export function Marked({ text, spans }: { text: string; spans: Pick<Span, "start" | "end">[] }): VNode {
  const folded = useSignal(true);
  return (
    <>
      {piecesOf(text.length, spans, folded.value).map(({ kind, start, end }) => {
        if (kind === "folded") {
          return (
            <button key={start} type="button" class="fold" onClick={() => (folded.value = false)}>
              {t({ en: "{count} more characters", zh: "还有 {count} 个字符" }, { count: formatCount(end - start) })}
            </button>
          );
        }
        const piece = <Text key={start}>{text.slice(start, end)}</Text>;
        return kind === "marked" ? <mark key={start}>{piece}</mark> : piece;
      })}
    </>
  );
}

/** A call's arguments, with the parts that decided marked. */
export function Arguments({ action }: { action: Action }): VNode {
  const showsAll = useSignal(false);
  const { call, decision, cut = {} } = action.record;
  const spans = decision.findings
    .filter(({ standing, verdict }) => standing === "decided" && verdict !== "allow")
    .flatMap(({ effect }) => decision.trace.effects[effect]?.span ?? []);
  const spansIn = Map.groupBy(spans, ({ param }) => param);
  const leaves = leavesOf(call.params);
  const shown = leaves.filter(([path], index) => showsAll.value || index < MOST_SHOWN || spansIn.has(path));

  if (leaves.length === 0)
    return <p class="muted">{t({ en: "The call has no arguments.", zh: "此调用没有参数。" })}</p>;
  return (
    <>
      <dl class="facts arguments" data-tone={decision.would ?? decision.action}>
        {shown.map(([path, text], index) => (
          <div key={index}>
            <dt>
              <Text mono cut>
                {path}
              </Text>
            </dt>
            <dd>
              <CodeBlock text={text}>
                <Marked text={text} spans={spansIn.get(path) ?? []} />
              </CodeBlock>
              {Object.hasOwn(cut, path) && (
                <span class="muted small">
                  {t(
                    {
                      en: "All {count} characters were judged; the record keeps a part.",
                      zh: "已判定全部 {count} 个字符，记录只保留一部分。",
                    },
                    { count: formatCount(cut[path] ?? 0) },
                  )}
                </span>
              )}
            </dd>
          </div>
        ))}
      </dl>
      {shown.length < leaves.length && (
        <button type="button" class="quiet" onClick={() => (showsAll.value = true)}>
          {t(
            { en: "Show {count} more arguments", zh: "显示其余 {count} 个参数" },
            { count: leaves.length - shown.length },
          )}
        </button>
      )}
    </>
  );
}
