import type { VNode } from "preact";
import { Path } from "#dashboard/ui/text.tsx";
import { extentOf, percentOf, type Row } from "./layout.ts";
import type { Step } from "./story.ts";

interface FlowProps {
  rows: Row[];
  story: Step[];
  rowHeight: number;
}

/** Joins the causal steps' numbers, and draws an arrow from each step's bar to the next, with what it passes on. */
export function Flow({ rows, story, rowHeight }: FlowProps): VNode {
  const passed = new Map(story.map(({ action, passes }) => [action.action_id, passes]));
  const points = rows.flatMap((row, index) => {
    if (row.kind !== "call" || !passed.has(row.key)) return [];
    const { start, end } = extentOf(row.action);
    const middle = percentOf((start + end) / 2, row.axis);
    return [{ key: row.key, y: (index + 0.5) * rowHeight, middle, start: percentOf(start, row.axis) }];
  });
  const hops = points.slice(1).map((to, index) => ({ from: points[index] ?? to, to }));
  return (
    <div class="flow" aria-hidden="true">
      <div>
        {hops.map(({ from, to }) => (
          <span key={to.key} class="join" style={{ top: `${from.y}px`, height: `${to.y - from.y}px` }} />
        ))}
      </div>
      <div class="track">
        {hops.map(({ from, to }) => (
          <span
            key={to.key}
            class={to.start < from.middle ? "arrow back" : "arrow"}
            style={{
              top: `${from.y}px`,
              height: `${to.y - from.y}px`,
              left: `${Math.min(from.middle, to.start)}%`,
              width: `${Math.abs(to.start - from.middle)}%`,
            }}
          >
            <Path>{passed.get(from.key) ?? ""}</Path>
          </span>
        ))}
      </div>
    </div>
  );
}
