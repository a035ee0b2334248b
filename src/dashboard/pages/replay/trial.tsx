import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { postJson } from "#dashboard/data/http.ts";
import { t } from "#dashboard/text/language.ts";
import { VerdictBadge } from "#dashboard/ui/badge.tsx";
import { Facts, Panel } from "#dashboard/ui/panel.tsx";
import { explain } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import type { Params, PrincipalKind } from "#model/call.ts";
import type { Phrase } from "#model/language.ts";
import type { Ruling, TrialAnswer } from "#model/replay.ts";
import { Problems } from "./problems.tsx";

const STARTERS = {
  owner: { en: "You", zh: "你" },
  guest: { en: "A guest", zh: "访客" },
  cron: { en: "A schedule", zh: "定时任务" },
  subagent: { en: "A subagent", zh: "子智能体" },
} satisfies Partial<Record<PrincipalKind, Phrase>>;

/** For `exec`, anything but a JSON object is the command. */
function paramsFrom(text: string, tool: string): Params | undefined {
  try {
    const parsed = JSON.parse(text || "{}");
    if (parsed?.constructor === Object) return parsed;
  } catch {}
  return tool === "exec" ? { command: text } : undefined;
}

function Outcome({ verdict, reasons, rule_ids }: Ruling): VNode {
  return (
    <>
      <div class="row muted">
        <VerdictBadge verdict={verdict} />
        <Text mono>{rule_ids.join(", ")}</Text>
      </div>
      <Text>{t(reasons)}</Text>
    </>
  );
}

export function Trial({ pack }: { pack: string }): VNode {
  const tried = useSignal<{ pack: string; answer: TrialAnswer }>();
  const judge = async (form: HTMLFormElement): Promise<TrialAnswer> => {
    const { tool = "", text = "", prompt, as } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    const params = paramsFrom(text, tool.trim());
    const refusal = (message: string): TrialAnswer => ({ problems: [{ message }] });
    if (!params)
      return refusal(
        t({
          en: 'Write the arguments as a JSON object, such as {"path": "notes.md"}.',
          zh: '请把参数写成 JSON 对象，例如 {"path": "notes.md"}。',
        }),
      );
    return postJson<TrialAnswer>("/api/replay/trial", { pack, tool: tool.trim(), params, prompt, as }).catch((error) =>
      refusal(explain(error)),
    );
  };
  // An answer about an earlier text would mislead.
  const answer = tried.value?.pack === pack ? tried.value.answer : undefined;

  return (
    <Panel
      title={t({ en: "Trial call", zh: "试判一次调用" })}
      hint={t({ en: "Judged, never run", zh: "只判定，不执行" })}
    >
      <form
        class="replay-trial"
        onSubmit={async (event) => {
          event.preventDefault();
          tried.value = { pack, answer: await judge(event.currentTarget) };
        }}
      >
        <label>
          {t({ en: "Tool", zh: "工具" })}
          <input name="tool" class="mono" defaultValue="exec" required spellcheck={false} />
        </label>
        <label>
          {t({ en: "Started by", zh: "发起者" })}
          <select name="as">
            {Object.entries(STARTERS).map(([kind, title]) => (
              <option key={kind} value={kind}>
                {t(title)}
              </option>
            ))}
          </select>
        </label>
        <label class="whole">
          {t({ en: "Command, or arguments as JSON", zh: "命令，或 JSON 格式的参数" })}
          <textarea name="text" class="mono" rows={3} placeholder="git push --force" spellcheck={false} />
        </label>
        <label class="whole">
          {t({ en: "What the user asked for (optional)", zh: "用户的请求（可选）" })}
          <input name="prompt" />
        </label>
        <div class="whole">
          <button type="submit">{t({ en: "Judge this call", zh: "判定这次调用" })}</button>
        </div>
      </form>
      {answer && "problems" in answer && <Problems problems={answer.problems} />}
      {answer && "after" in answer && (
        <div role="status">
          <Facts
            items={[
              [t({ en: "Now", zh: "现在" }), <Outcome key="before" {...answer.before} />],
              [
                t({ en: "With the pack", zh: "加入策略包后" }),
                pack.trim() && <Outcome key="after" {...answer.after} />,
              ],
            ]}
          />
        </div>
      )}
    </Panel>
  );
}
