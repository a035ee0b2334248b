import "./timeline.css";
import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import { actionLink, actionsLink, useIdInPath } from "#dashboard/actions/links.ts";
import { setQuery, useQuery } from "#dashboard/data/query.ts";
import type { Resource } from "#dashboard/data/resource.ts";
import { t } from "#dashboard/text/language.ts";
import { movingKeys, useKeys } from "#dashboard/ui/keys.ts";
import { Beside, PageHeader } from "#dashboard/ui/panel.tsx";
import { Boundary, Empty, Loaded, Loading } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { VirtualList } from "#dashboard/ui/virtual-list.tsx";
import type { ActionSummary } from "#model/action.ts";
import { Flow } from "./flow.tsx";
import { Head } from "./head.tsx";
import { type Row, rowsOf, shiftOf, turnsOf } from "./layout.ts";
import type { TimelineView } from "./live-timeline.ts";
import page from "./page.ts";
import { AxisCells, CallCells, RunCells, SkippedCells } from "./rows.tsx";
import { StepPanel, StoryPanel } from "./step-panel.tsx";
import { storyOf } from "./story.ts";
import { useOpening } from "./use-opening.ts";
import { useTimeline } from "./use-timeline.ts";

const ROW_HEIGHT = 28;

interface PreviewProps {
  hovered: ReadonlySignal<ActionSummary | undefined>;
  pinned?: ActionSummary;
  /** What stands there without either. */
  children: VNode;
}

/** A component of its own, so that hovering draws only this again. */
function Preview({ hovered, pinned, children }: PreviewProps): VNode {
  const action = hovered.value && hovered.value.action_id !== pinned?.action_id ? hovered.value : pinned;
  return action ? <StepPanel action={action} /> : children;
}

/** Why no call is pinned. */
function Unpinned({ id, isLoading }: { id: string; isLoading: boolean }): VNode {
  if (!id) return <Empty title={t({ en: "Choose a call to see it here", zh: "选择一次调用以在此查看" })} />;
  if (isLoading) return <Loading />;
  return (
    <Empty title={t({ en: "This call is not among those shown", zh: "该调用不在此处显示的范围内" })}>
      <Link href={actionLink(id)}>{t({ en: "Open its page", zh: "打开其详情页" })}</Link>
    </Empty>
  );
}

function Trace({ timeline, from }: { timeline: TimelineView; from: Resource<TimelineView> }): VNode {
  const { session, actions } = timeline;
  const query = useQuery();
  const opening = useOpening(timeline);
  const pinnedId = query.step ?? opening ?? "";
  const pinned = actions.find(({ action_id }) => action_id === pinnedId);
  const hovered = useSignal<ActionSummary | undefined>(undefined);
  const folded = useSignal<ReadonlySet<string>>(new Set());

  const storyEnd = useRef(opening);
  const story = useMemo(() => storyOf(actions, pinnedId, storyEnd.current), [actions, pinnedId]);
  const stepIds = story.map(({ action }) => action.action_id);
  storyEnd.current = stepIds.at(-1);
  const isFocused = query.only === "causes" && story.length > 0;

  const turns = useMemo(() => turnsOf(timeline), [timeline]);
  const rows = useMemo(
    () => rowsOf(turns, { folded: folded.value, only: isFocused ? new Set(stepIds) : undefined }),
    [turns, folded.value, isFocused && stepIds.join()],
  );
  const callIds = useMemo(() => rows.filter(({ kind }) => kind === "call").map(({ key }) => key), [rows]);

  const pin = (step: string | undefined, replace = false): void => {
    hovered.value = undefined;
    if (step) setQuery({ step }, { replace });
  };
  const move = (ids: string[], by: number): void => pin(ids[ids.indexOf(pinnedId) + by], true);
  useKeys({
    ...movingKeys((by) => move(callIds, by)),
    ArrowLeft: () => move(stepIds, -1),
    ArrowRight: () => move(stepIds, 1),
    Enter: () => pinned && navigate(actionLink(pinnedId)),
  });

  const drawRow = (row: Row): VNode => {
    const style = { "--depth": row.depth };
    if (row.kind !== "call") {
      const toggle = (): void => {
        folded.value = folded.value.symmetricDifference(new Set([row.key]));
      };
      return (
        <tr key={row.key} class={row.kind === "run" && row.depth === 0 ? "turn" : row.kind} style={style}>
          {row.kind === "run" && <RunCells row={row} toggle={toggle} />}
          {row.kind === "axis" && <AxisCells row={row} />}
          {row.kind === "skipped" && <SkippedCells row={row} unfold={() => setQuery({ only: undefined })} />}
        </tr>
      );
    }
    const number = stepIds.indexOf(row.key) + 1;
    const verdict = row.action.decision.would ?? row.action.decision.action;
    return (
      <tr
        key={row.key}
        class={`call${story.length > 0 && !number ? " dimmed" : ""}${row.key === pinnedId ? " pinned" : ""}`}
        style={style}
        data-tone={number && number < story.length ? "accent" : verdict}
        onClick={() => pin(row.key)}
        onDblClick={() => navigate(actionLink(row.key))}
        onPointerMove={() => (hovered.value = row.action)}
      >
        <Boundary>
          <CallCells row={row} number={number} pinned={row.key === pinnedId} />
        </Boundary>
      </tr>
    );
  };

  return (
    <>
      <PageHeader
        title={t(page.title)}
        hint={<Text mono>{session.session}</Text>}
        actions={
          <>
            <button
              type="button"
              aria-pressed={isFocused}
              disabled={story.length === 0}
              onClick={() => setQuery({ only: isFocused ? undefined : "causes" })}
            >
              {t({ en: "Only the causal steps", zh: "只看因果步骤" })}
            </button>
            <Link class="button" href={actionsLink({ session: session.session })}>
              {t({ en: "Show as a list", zh: "以列表显示" })}
            </Link>
          </>
        }
      />
      <div class="trace fills" style={{ "--rows-height": `${rows.length * ROW_HEIGHT}px` }}>
        <div class="panel" onPointerLeave={() => (hovered.value = undefined)}>
          <VirtualList
            label={t(page.title)}
            class="timeline grow"
            items={rows}
            rowHeight={ROW_HEIGHT}
            head={<Head earlier={timeline.earlier} error={from.error} retry={from.reload} />}
            row={drawRow}
            overlay={<Flow rows={rows} story={story} rowHeight={ROW_HEIGHT} />}
            reveal={rows.findIndex(({ key }) => key === pinnedId)}
            revealFor={`${pinned?.action_id} ${isFocused}`}
            hold={shiftOf}
            holdFor={timeline}
          />
        </div>
        <Beside>
          {story.length > 0 && <StoryPanel story={story} pinned={pinnedId} pin={pin} />}
          <Preview hovered={hovered} pinned={pinned}>
            <Unpinned id={pinnedId} isLoading={timeline.earlier === "loading" && !from.error} />
          </Preview>
        </Beside>
      </div>
    </>
  );
}

export default function TimelinePage(): VNode {
  const from = useTimeline(useIdInPath());
  return <Loaded from={from}>{(timeline) => <Trace timeline={timeline} from={from} />}</Loaded>;
}
