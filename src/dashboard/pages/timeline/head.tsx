import type { VNode } from "preact";
import { FIELDS } from "#dashboard/actions/words.ts";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { MOST_HELD, type TimelineView } from "./live-timeline.ts";

interface HeadProps {
  earlier: TimelineView["earlier"];
  error?: Error;
  retry(): void;
}

/** Said in the head, since a notice that comes or goes would move the rows. */
function Missing({ earlier, error, retry }: HeadProps): VNode | null {
  if (error) {
    return (
      <button type="button" class="toned" data-tone="ask" onClick={retry}>
        {t({ en: "· a part did not load; try again", zh: "· 部分内容加载失败，点击重试" })}
      </button>
    );
  }
  if (earlier === "none") return null;
  const words = {
    loading: { en: "· loading earlier calls…", zh: "· 正在加载更早的调用…" },
    left_out: { en: "· the latest {count}; the list has them all", zh: "· 最近 {count} 条，完整内容见列表" },
  };
  return <span class="cut">{t(words[earlier], { count: formatCount(MOST_HELD) })}</span>;
}

export function Head(props: HeadProps): VNode {
  return (
    <>
      <th class="line">
        {t(FIELDS.action)} <Missing {...props} />
      </th>
      <th class="line legend">
        <span class="grow">{t({ en: "Time since the prompt", zh: "距提示词的时间" })}</span>
        <span class="bar ran" /> {t({ en: "running", zh: "执行" })}
        <span class="bar wait" /> {t({ en: "waiting for approval", zh: "等待审批" })}
      </th>
    </>
  );
}
