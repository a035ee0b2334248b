import "./progress.css";
import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import type { MonitorStatus } from "#model/monitors.ts";
import { isDone, matchedSteps } from "./scopes.ts";

/** A monitor's steps as dots, filled where matched. */
export function Progress({ monitor }: { monitor: MonitorStatus }): VNode {
  const args = { done: matchedSteps(monitor), all: monitor.steps.length };
  const label = t({ en: "{done} of {all} steps", zh: "{all} 步中已匹配 {done} 步" }, args);
  return (
    <span class="dots" role="img" aria-label={label} title={label}>
      {monitor.steps.map(({ name }, index) => (
        <i key={name} class={isDone(monitor, index) ? "matched" : undefined} />
      ))}
    </span>
  );
}
