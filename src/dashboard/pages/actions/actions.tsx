import "./actions.css";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { type Feed, MOST_UNSEEN } from "#dashboard/actions/feed.ts";
import { clearFilter, FilterBar, useActionFilter } from "#dashboard/actions/filter-bar.tsx";
import { feedOf, follow } from "#dashboard/actions/follow.ts";
import { NoActions } from "#dashboard/actions/no-actions.tsx";
import { FIELDS } from "#dashboard/actions/words.ts";
import { isPhone } from "#dashboard/data/screen.ts";
import { onSignOut } from "#dashboard/data/session.ts";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Icon } from "#dashboard/ui/icon.tsx";
import { movingKeys, useKeys } from "#dashboard/ui/keys.ts";
import { Empty, Failure, Loading } from "#dashboard/ui/states.tsx";
import { type Viewport, VirtualList } from "#dashboard/ui/virtual-list.tsx";
import type { ActionFilter } from "#model/api.ts";
import { ActionRow, COLUMNS } from "./action-row.tsx";
import page from "./page.ts";

interface Visit {
  key: string;
  feed: Feed;
  stop(): void;
  top: number;
}

/** The last list outlives the page, so that Back from an action returns to the same rows at the same place. */
let visit: Visit | undefined;

function leave(): void {
  visit?.stop();
  visit = undefined;
}
onSignOut(leave);

function visitOf(filter: ActionFilter): Visit {
  const key = JSON.stringify(filter);
  if (visit?.key === key) return visit;
  leave();
  const feed = feedOf(filter);
  visit = { key, feed, stop: follow(feed), top: 0 };
  return visit;
}

function NoMatch(): VNode {
  return (
    <Empty title={t({ en: "No action matches these filters", zh: "没有符合筛选条件的操作" })}>
      <button type="button" onClick={clearFilter}>
        {t({ en: "Show all actions", zh: "显示全部操作" })}
      </button>
    </Empty>
  );
}

function LiveList({ shown }: { shown: Visit }): VNode {
  const { feed } = shown;
  const { items, unseen, error } = feed.view.value;
  const currentId = useSignal<string | undefined>(undefined);
  const scrollTo = useSignal({ top: shown.top });
  const current = items?.findIndex(({ action_id }) => action_id === currentId.value) ?? -1;

  const showNewest = (): void => {
    currentId.value = undefined;
    scrollTo.value = { top: 0 };
  };
  const onViewport = ({ top, end }: Viewport): void => {
    shown.top = top;
    feed.hold(top > 0 || currentId.value !== undefined);
    if (top > 0 && end >= (items?.length ?? 0)) void feed.loadOlder();
  };
  const rowHeight = isPhone.value ? 52 : 30;
  useKeys({
    ...movingKeys((step) => {
      const next = items?.[current < 0 ? Math.ceil(shown.top / rowHeight) : current + step];
      if (next) currentId.value = next.action_id;
    }),
    Home: showNewest,
  });

  if (!items) return error ? <Failure error={error} retry={() => feed.load()} /> : <Loading />;
  if (items.length === 0 && unseen === 0) return shown.key === "{}" ? <NoActions /> : <NoMatch />;
  const count = formatCount(unseen) + (unseen < MOST_UNSEEN ? "" : "+");
  return (
    <>
      {unseen > 0 && (
        <button type="button" class="primary show-newest" onClick={showNewest}>
          <Icon name="up" />
          {t({ en: "{count} new", zh: "{count} 条新操作" }, { count })}
        </button>
      )}
      <VirtualList
        label={t(page.title)}
        class="action-list action-columns grow"
        items={items}
        rowHeight={rowHeight}
        head={COLUMNS.map(({ name }) => (
          <th key={name} data-column={name}>
            {t(FIELDS[name])}
          </th>
        ))}
        row={(action, index) => <ActionRow key={action.action_id} action={action} current={index === current} />}
        reveal={current}
        revealFor={currentId.value}
        scrollTo={scrollTo.value}
        onViewport={onViewport}
      />
    </>
  );
}

export default function Actions(): VNode {
  const shown = visitOf(useActionFilter());
  return (
    <>
      <h1 class="unseen">{t(page.title)}</h1>
      <FilterBar />
      <div class="panel fills live-list">
        <LiveList key={shown.key} shown={shown} />
      </div>
    </>
  );
}
