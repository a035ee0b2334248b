import type { VNode } from "preact";
import { Path } from "#dashboard/ui/text.tsx";
import { extentOf, percentOf, type Row } from "./layout.ts";
import type { Step } from "./story.ts";

interface FlowProps {
  rows: Row[];
  story: Step[];
  rowHeight: number;
}

/** Joins the causal steps' numbers, and draws an arrow from each step's bar to the one that takes its data. */
export function Flow({ rows, story, rowHeight }: FlowProps): VNode {
  const steps = new Map(story.map((step) => [step.action.action_id, step]));
  const points = rows.flatMap((row, index) => {
    const step = steps.get(row.key);
    if (!step) return [];
    const { start, end } = extentOf(step.action);
    const middle = percentOf((start + end) / 2, row.axis);
    return [{ step, key: row.key, y: (index + 0.5) * rowHeight, middle, start: percentOf(start, row.axis) }];
  });
  const [top = 0, bottom = 0] = [points[0]?.y, points.at(-1)?.y];
  const hops = points.flatMap((from) => points.filter(({ key }) => key === from.step.to).map((to) => ({ from, to })));
  return (
    <div class="flow" aria-hidden="true">
      <div>
        <span class="join" style={{ top: `${top}px`, height: `${bottom - top}px` }} />
      </div>
      <div class="track">
        {hops.map(({ from, to }) => (
          <span
            key={from.key}
            class={to.start < from.middle ? "arrow back" : "arrow"}
            style={{
              top: `${from.y}px`,
              height: `${to.y - from.y}px`,
              left: `${Math.min(from.middle, to.start)}%`,
              width: `${Math.abs(to.start - from.middle)}%`,
            }}
          >
            <Path>{from.step.passes ?? ""}</Path>
          </span>
        ))}
      </div>
    </div>
  );
}
