import type { VNode } from "preact";
import { status } from "#dashboard/data/live.ts";
import { t } from "#dashboard/text/language.ts";
import { Empty } from "#dashboard/ui/states.tsx";

const GUARDED = {
  en: "Give your agent a task. Each tool call shows here the moment it is judged.",
  zh: "给智能体布置一个任务，每次工具调用判定后都会立即显示在这里。",
};
const UNGUARDED = {
  en: "This is not a sign of safety: no guard is loaded, so calls are neither judged nor recorded.",
  zh: "这并不代表安全：防护未加载，工具调用既不会被判定，也不会被记录。",
};

/** An empty record must never pass for a safe one. */
export function NoActions(): VNode {
  return (
    <Empty title={t({ en: "No tool call has been recorded yet", zh: "还没有记录到工具调用" })}>
      {status.value && t(status.value.guards.length > 0 ? GUARDED : UNGUARDED)}
    </Empty>
  );
}
