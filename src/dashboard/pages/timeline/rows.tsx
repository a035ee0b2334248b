import type { VNode } from "preact";
import { CommandHint } from "#dashboard/actions/action-sentence.tsx";
import { ActionVerdict, isFlagged, Outcome } from "#dashboard/actions/outcome.tsx";
import { Interruptions, sayCalls } from "#dashboard/actions/verdict-counts.tsx";
import { PRINCIPAL_WORDS } from "#dashboard/actions/words.ts";
import { now } from "#dashboard/data/clock.ts";
import { formatDuration } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";
import { Icon } from "#dashboard/ui/icon.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import { type Axis, extentOf, percentOf, type Row, ticksOf } from "./layout.ts";

type RowOf<Kind> = Extract<Row, { kind: Kind }>;

export function RunCells({ row: { run, folded }, toggle }: { row: RowOf<"run">; toggle(): void }): VNode {
  return (
    <td class="line whole">
      <button type="button" class="line grow" aria-expanded={!folded} onClick={toggle}>
        <Icon name="next" />
        <strong>{t(PRINCIPAL_WORDS[run.head?.kind ?? "unknown"])}</strong>
        <Text cut>{run.head?.prompt || t({ en: "The prompt was not recorded.", zh: "未记录提示词。" })}</Text>
      </button>
      {folded && <Interruptions counts={run.counts} />}
      {folded && <span class="muted">{sayCalls(run.counts)}</span>}
      <span class="muted wide-only">
        <Time at={run.at} />
      </span>
    </td>
  );
}

export function AxisCells({ row: { run, axis } }: { row: RowOf<"axis"> }): VNode {
  return (
    <>
      <td class="muted small">{sayCalls(run.counts)}</td>
      <td class="track">
        {ticksOf(axis).map((tick) => (
          <span key={tick} class="tick" style={{ left: `${percentOf(axis.start + tick, axis)}%` }}>
            {tick ? formatDuration(tick) : "0"}
          </span>
        ))}
      </td>
    </>
  );
}

export function SkippedCells({ row: { counts }, unfold }: { row: RowOf<"skipped">; unfold(): void }): VNode {
  return (
    <td class="line whole">
      <button type="button" class="muted" onClick={unfold}>
        ⋯ {t({ en: "{calls} not shown", zh: "已隐藏 {calls}" }, { calls: sayCalls(counts) })}
      </button>
      <Interruptions counts={counts} />
    </td>
  );
}

function Bar({ from, to, axis, kind }: { from: number; to: number; axis: Axis; kind: string }): VNode {
  const left = percentOf(from, axis);
  return <span class={`bar ${kind}`} style={{ left: `${left}%`, width: `${percentOf(to, axis) - left}%` }} />;
}

interface CallProps {
  row: RowOf<"call">;
  /** Its place among the causal steps, from 1; 0 when it is not one. */
  number: number;
  pinned: boolean;
}

export function CallCells({ row: { action, axis }, number, pinned }: CallProps): VNode {
  const { start, answered, end } = extentOf(action);
  const isPending = action.status === "pending_approval";
  return (
    <>
      <td class="line">
        {number > 0 && <span class="step-number">{number}</span>}
        <button type="button" class="grow" aria-current={pinned} tabIndex={pinned ? 0 : -1}>
          <span class="cut">
            <Text>{t(action.sentence)}</Text>
            <CommandHint action={action} />
          </span>
        </button>
        {isFlagged(action) && <ActionVerdict action={action} />}
      </td>
      <td class="track">
        {isPending && <Bar kind="left" from={start} to={answered} axis={axis} />}
        {answered > start && (
          <Bar kind="wait" from={start} to={isPending ? Math.min(now.value, answered) : answered} axis={axis} />
        )}
        {!isPending && (
          <Bar
            kind={action.status === "blocked" || action.status === "rejected" ? "stopped" : "ran"}
            from={answered}
            to={end}
            axis={axis}
          />
        )}
        <span class="bar-label" style={{ left: `${percentOf(end, axis)}%` }}>
          {(action.status !== "executed" || action.resolution) && <Outcome action={action} />}
          {!isPending && end > start && <span>{formatDuration(end - start)}</span>}
        </span>
      </td>
    </>
  );
}
