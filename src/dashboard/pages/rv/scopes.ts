import type { MonitorScope, MonitorStatus, RvStatus, WindowStatus } from "#model/monitors.ts";

/** A session or a principal, with all that is being watched there. */
export interface Watched {
  id: string;
  scope: MonitorScope;
  key: string;
  /** The furthest first. */
  monitors: [MonitorStatus, ...MonitorStatus[]];
  window?: WindowStatus;
}

/** A step that takes several calls is still awaited after its first. */
export function isDone({ steps, next_step }: MonitorStatus, index: number): boolean {
  return Boolean(steps[index]?.matched) && index !== next_step;
}

export function matchedSteps(monitor: MonitorStatus): number {
  return monitor.steps.filter((_, index) => isDone(monitor, index)).length;
}

/** Those that have come furthest first; among equals, those that would block, then the most recently active. */
function furthestFirst(monitors: MonitorStatus[]): MonitorStatus[] {
  const weight = (monitor: MonitorStatus): number => matchedSteps(monitor) * 2 + Number(monitor.effect === "block");
  return monitors.toSorted((a, b) => weight(b) - weight(a));
}

/** The engine keeps each earlier stage of a monitor too, since another call could branch from it. */
function continues(longer: MonitorStatus, shorter: MonitorStatus): boolean {
  return (
    longer.chain === shorter.chain &&
    matchedSteps(longer) > matchedSteps(shorter) &&
    shorter.steps.every(
      ({ matched }, index) => !matched || matched.action_id === longer.steps[index]?.matched?.action_id,
    )
  );
}

function scopeIdOf({ scope, key }: { scope: MonitorScope; key: string }): string {
  return `${scope} ${key}`;
}

export function watchedOf({ monitors, windows }: RvStatus): Watched[] {
  const windowOf = new Map(windows.map((window) => [scopeIdOf(window), window]));
  return [...Map.groupBy(furthestFirst(monitors), scopeIdOf)].map(([id, members]) => {
    const kept = members.filter(
      (monitor) => !members.some((other) => continues(other, monitor)),
    ) as Watched["monitors"];
    return { id, scope: kept[0].scope, key: kept[0].key, monitors: kept, window: windowOf.get(id) };
  });
}
