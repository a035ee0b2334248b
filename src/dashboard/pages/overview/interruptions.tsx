import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Link } from "wouter-preact";
import { ActionSentence } from "#dashboard/actions/action-sentence.tsx";
import type { Feed, FeedView } from "#dashboard/actions/feed.ts";
import { feedOf, follow } from "#dashboard/actions/follow.ts";
import { actionLink, actionsLink } from "#dashboard/actions/links.ts";
import { NoActions } from "#dashboard/actions/no-actions.tsx";
import { ActionVerdict, Outcome } from "#dashboard/actions/outcome.tsx";
import { ENDING_WORDS } from "#dashboard/actions/words.ts";
import type { Resource } from "#dashboard/data/resource.ts";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Panel } from "#dashboard/ui/panel.tsx";
import { Boundary, Empty, Loaded } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { ActionSummary } from "#model/action.ts";
import type { ActionFilter, Summary } from "#model/api.ts";

const ROWS = 7;
export const SEE_ALL = { en: "See all", zh: "查看全部" };

/** The latest actions that match any of the filters, kept live. */
function useLatest(...filters: ActionFilter[]): Resource<ActionSummary[]> {
  const feeds = useMemo<Feed[]>(() => filters.map((filter) => feedOf(filter, ROWS)), []);
  useEffect(() => {
    const stops = feeds.map(follow);
    return () => stops.forEach((stop) => void stop());
  }, []);
  const views: FeedView[] = feeds.map((feed) => feed.view.value);
  const latest = views.flatMap(({ items = [] }) => items.slice(0, ROWS)).sort((a, b) => b.seq - a.seq);
  return {
    data: views.every(({ items }) => items) ? latest.slice(0, ROWS) : undefined,
    error: views.find(({ error }) => error)?.error,
    reload: () => feeds.forEach((feed) => void feed.load()),
  };
}

function Interruption({ action }: { action: ActionSummary }): VNode {
  return (
    <Link href={actionLink(action.action_id)} class="plain interruption">
      <span class="muted wide-only">
        <Time at={action.created_at} />
      </span>
      <span>
        <ActionVerdict action={action} />
      </span>
      <span class="cut">
        <ActionSentence action={action} />
      </span>
      <span class="wide-only">
        <Outcome action={action} />
      </span>
    </Link>
  );
}

export function LatestInterruptions({ total }: { total?: number }): VNode {
  const latest = useLatest({ verdict: "block" }, { verdict: "ask" });
  const none =
    total === 0 ? (
      <NoActions />
    ) : (
      <Empty title={t({ en: "Nothing has been asked or blocked", zh: "还没有询问或拦截" })} />
    );
  return (
    <Panel
      title={t({ en: "Latest asks and blocks", zh: "最近的询问和拦截" })}
      actions={<Link href="/actions">{t({ en: "All actions", zh: "全部操作" })}</Link>}
      flush
    >
      <Loaded from={latest}>
        {(actions) =>
          actions.length === 0 ? (
            none
          ) : (
            <ul class="list action-columns">
              {actions.map((action) => (
                <li key={action.action_id}>
                  <Boundary>
                    <Interruption action={action} />
                  </Boundary>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

export function TopRules({ summary }: { summary: Resource<Summary> }): VNode {
  return (
    <Panel title={t({ en: "Rules that interrupt most", zh: "中断最多的规则" })} flush>
      <Loaded from={summary}>
        {({ top_rules: rules }) =>
          rules.length === 0 ? (
            <Empty title={t({ en: "No rule has interrupted a call", zh: "还没有规则中断过调用" })} />
          ) : (
            <ol class="list">
              {rules.slice(0, ROWS).map(({ id, count }) => (
                <li key={id} class="line">
                  <Link href={actionsLink({ rule: id })} class="plain grow">
                    <Text cut>{id}</Text>
                  </Link>
                  <span class="share">
                    <span style={{ width: `${(count / (rules[0]?.count ?? count)) * 100}%` }} />
                  </span>
                  <span class="share-count">{formatCount(count)}</span>
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
    </Panel>
  );
}

export function Unanswerable(): VNode {
  const filter = { resolution: "no_approver" };
  const latest = useLatest(filter);
  return (
    <Panel title={t(ENDING_WORDS.no_approver)} actions={<Link href={actionsLink(filter)}>{t(SEE_ALL)}</Link>}>
      <Loaded from={latest}>
        {(actions) => (
          <div class="stack tight">
            {actions.slice(0, 3).map((action) => (
              <Link key={action.action_id} href={actionLink(action.action_id)}>
                <Text cut>{t(action.sentence)}</Text>
              </Link>
            ))}
            <p class="muted">
              {t(
                actions.length
                  ? {
                      en: "These did not run. Open one for the pack entry that would allow it.",
                      zh: "这些调用未执行。打开可查看能放行它的策略条目。",
                    }
                  : {
                      en: "None. Asks from scheduled jobs and subagents would show here.",
                      zh: "暂无。定时任务和子智能体的询问会显示在这里。",
                    },
              )}
            </p>
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
