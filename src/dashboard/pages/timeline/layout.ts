import type { ActionSummary } from "#model/action.ts";
import type { RunHead } from "#model/api.ts";
import type { Verdict } from "#model/decision.ts";

type Counts = Record<Verdict, number>;

/** A prompt and what followed from it. Subagents' runs lie within the run that spawned them. */
export interface Run {
  id: string;
  head?: RunHead;
  at: number;
  items: (Run | ActionSummary)[];
  counts: Counts;
}

/** Each turn has a time axis of its own, since the hours between turns would flatten every bar. */
export interface Axis {
  start: number;
  length: number;
}

export type Row = { key: string; depth: number; axis: Axis } & (
  | { kind: "run"; run: Run; folded: boolean }
  | { kind: "axis"; run: Run }
  | { kind: "call"; action: ActionSummary }
  | { kind: "skipped"; counts: Counts }
);

/** When a call was judged, when its wait for an approval ended, and when it finished. */
export interface Extent {
  start: number;
  answered: number;
  end: number;
}

export function extentOf(action: ActionSummary): Extent {
  const start = Date.parse(action.created_at);
  const waitedUntil = action.status === "pending_approval" ? action.expires_at : action.resolved_at;
  const answered = waitedUntil ? Date.parse(waitedUntil) : start;
  const ran = action.finished_at && action.status !== "blocked" && action.status !== "rejected";
  return { start, answered, end: ran ? Math.max(answered, Date.parse(action.finished_at ?? "")) : answered };
}

/** Where a moment lies on an axis, from 0 to 100. */
export function percentOf(at: number, { start, length }: Axis): number {
  return ((at - start) / length) * 100;
}

function isRun(item: Run | ActionSummary): item is Run {
  return "items" in item;
}

function noCounts(): Counts {
  return { allow: 0, ask: 0, block: 0 };
}

function addTo(counts: Counts, item: Run | ActionSummary): void {
  if (!isRun(item)) counts[item.decision.would ?? item.decision.action]++;
  else for (const verdict of ["allow", "ask", "block"] as const) counts[verdict] += item.counts[verdict];
}

export function runKey({ session, run_id }: RunHead | ActionSummary): string {
  return `${session} ${run_id}`;
}

/** The turns of a session, oldest first. */
export function turnsOf({ runs: heads, actions }: { runs: RunHead[]; actions: ActionSummary[] }): Run[] {
  const runs = new Map<string, Run & { session: string; parent?: string }>();
  const runOf = (part: RunHead | ActionSummary): Run =>
    runs.getOrInsertComputed(runKey(part), (id) => {
      const at = "at" in part ? part.at : Date.parse(part.created_at);
      return { id, at, session: part.session, parent: part.parent_session, items: [], counts: noCounts() };
    });
  for (const head of heads) runOf(head).head = head;
  for (const action of actions) runOf(action).items.push(action);

  const turns: Run[] = [];
  const latestOf = new Map<string | undefined, Run>();
  for (const run of [...runs.values()].sort((a, b) => a.at - b.at)) {
    const spawner = latestOf.get(run.parent);
    if (spawner) {
      const before = spawner.items.findLastIndex(
        (item) => (isRun(item) ? item.at : Date.parse(item.created_at)) <= run.at,
      );
      spawner.items.splice(before + 1, 0, run);
    } else turns.push(run);
    latestOf.set(run.session, run);
  }
  turns.forEach(count);
  return turns;
}

function count(run: Run): void {
  for (const item of run.items) {
    if (isRun(item)) count(item);
    addTo(run.counts, item);
  }
}

function endOf(item: Run | ActionSummary): number {
  return isRun(item) ? item.items.reduce((end, child) => Math.max(end, endOf(child)), item.at) : extentOf(item).end;
}

function holdsAny(item: Run | ActionSummary, ids: ReadonlySet<string>): boolean {
  return isRun(item) ? item.items.some((child) => holdsAny(child, ids)) : ids.has(item.action_id);
}

export interface Folding {
  /** The ids of runs that show only their prompt. */
  folded: ReadonlySet<string>;
  /** When given, everything between these actions is folded into one row that counts it. */
  only?: ReadonlySet<string>;
}

export function rowsOf(turns: Run[], { folded, only }: Folding): Row[] {
  const rows: Row[] = [];
  const add = (item: Run | ActionSummary, depth: number, axis: Axis): void => {
    const key = isRun(item) ? item.id : item.action_id;
    if (only && !holdsAny(item, only)) {
      const last = rows.at(-1);
      const counts = last?.kind === "skipped" && last.depth === depth ? last.counts : noCounts();
      if (last?.kind !== "skipped" || last.counts !== counts) rows.push({ kind: "skipped", key, depth, axis, counts });
      addTo(counts, item);
    } else if (!isRun(item)) rows.push({ kind: "call", key, depth, axis, action: item });
    else {
      rows.push({ kind: "run", key, depth, axis, run: item, folded: folded.has(key) });
      if (folded.has(key) || item.items.length === 0) return;
      if (depth === 0) rows.push({ kind: "axis", key: `axis ${key}`, depth, axis, run: item });
      for (const child of item.items) add(child, depth + 1, axis);
    }
  };
  for (const turn of turns) add(turn, 0, { start: turn.at, length: Math.max(1, endOf(turn) - turn.at) });
  return rows;
}

/** How far the rows in view have moved down. A call tells best: earlier calls come in below their turn's prompt. */
export function shiftOf(inView: Row[], before: Row[], after: Row[]): number {
  const anchor = inView.find(({ kind }) => kind === "call") ?? inView[0];
  const index = after.findIndex(({ key }) => key === anchor?.key);
  return anchor && index >= 0 ? index - before.indexOf(anchor) : 0;
}

/** Round distances from the start of an axis, about five of them. */
export function ticksOf({ length }: Axis): number[] {
  const unit = length > 7.2e6 ? 3.6e6 : length > 300_000 ? 60_000 : 1;
  const magnitude = unit * 10 ** Math.max(0, Math.floor(Math.log10(length / unit / 6)));
  const step = magnitude * ([1, 2, 5].find((factor) => length / (magnitude * factor) <= 6) ?? 10);
  return Array.from({ length: Math.floor(length / step) + 1 }, (_, index) => index * step);
}
