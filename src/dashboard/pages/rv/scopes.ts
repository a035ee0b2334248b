import type { MonitorScope, MonitorStatus, RvStatus, WindowStatus } from "#model/monitors.ts";

/** A session or a principal, with all that is being watched there. */
export interface Watched {
  id: string;
  scope: MonitorScope;
  key: string;
  monitors: MonitorStatus[];
  window?: WindowStatus;
}

export function matchedSteps({ steps }: MonitorStatus): number {
  return steps.filter((step) => step.matched).length;
}

/** Those that have come furthest first; among equals, those that would block, then the most recently active. */
function furthestFirst(monitors: MonitorStatus[]): MonitorStatus[] {
  const weight = (monitor: MonitorStatus): number => matchedSteps(monitor) * 2 + Number(monitor.effect === "block");
  return monitors.toSorted((a, b) => weight(b) - weight(a));
}

function scopeIdOf({ scope, key }: { scope: MonitorScope; key: string }): string {
  return `${scope} ${key}`;
}

export function watchedOf({ monitors, windows }: RvStatus): Watched[] {
  const windowOf = new Map(windows.map((window) => [scopeIdOf(window), window]));
  return [...Map.groupBy(furthestFirst(monitors), scopeIdOf)].map(([id, members]) => {
    const { scope, key } = members[0] as MonitorStatus;
    return { id, scope, key, monitors: members, window: windowOf.get(id) };
  });
}
