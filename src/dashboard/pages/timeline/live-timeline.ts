import { signal } from "@preact/signals";
import { throttled } from "#dashboard/data/throttle.ts";
import type { ActionSummary } from "#model/action.ts";
import type { RunHead, SessionSummary, Timeline } from "#model/api.ts";
import { runKey } from "./layout.ts";

export interface TimelineView {
  session: SessionSummary;
  /** Oldest first, like `actions`. */
  runs: RunHead[];
  actions: ActionSummary[];
  /** What there is before the first row. */
  earlier: "none" | "loading" | "left_out";
}

export type FetchPage = (before: number | undefined, signal: AbortSignal) => Promise<Timeline>;

/** The calls that a timeline holds, and the prompts. */
export const MOST_HELD = 10_000;
const PAINT_MS = 200;
/** The least time between two requests for new prompts. */
const PROMPTS_MS = 1000;

/** Joins a session's pages and the stream's events. Either may bring an action first, and either copy may be newer. */
export class LiveTimeline {
  readonly state = signal<{ data?: TimelineView; error?: Error }>({});
  readonly #fetchPage: FetchPage;
  readonly #family: Set<string>;
  readonly #actions = new Map<string, ActionSummary>();
  readonly #heads = new Map<string, RunHead>();
  /** The runs whose prompt has been asked for. Some have none. */
  readonly #asked = new Set<string>();
  #session: SessionSummary | undefined;
  #earlier: TimelineView["earlier"] = "loading";
  #error: Error | undefined;
  /** The pages have told everything up to here. */
  #seq: number | undefined;
  #loading = new AbortController();
  readonly #publishSoon = throttled(PAINT_MS, () => this.#publish());
  /** No event carries a prompt. */
  readonly #askForPrompts = throttled(PROMPTS_MS, () => this.#readBackTo(this.#seq ?? Infinity));

  constructor(session: string, fetchPage: FetchPage) {
    this.#family = new Set([session]);
    this.#fetchPage = fetchPage;
  }

  /** Reads every page, the newest first. What is held stays meanwhile. */
  load(): Promise<void> {
    this.cancel();
    this.#loading = new AbortController();
    this.#error = undefined;
    return this.#readBackTo(0);
  }

  cancel(): void {
    this.#loading.abort();
  }

  receive(action: ActionSummary): void {
    if (![action.session, action.parent_session].some((key) => key !== undefined && this.#family.has(key))) return;
    if (!this.#asked.has(runKey(action))) this.#askForPrompts();
    this.#add(action);
    if (this.#session) this.#publishSoon();
  }

  async #readBackTo(since: number): Promise<void> {
    const { signal } = this.#loading;
    let [calls, prompts] = [0, 0];
    let before: number | undefined;
    try {
      do {
        const page = await this.#fetchPage(before, signal);
        signal.throwIfAborted();
        if (before === undefined) this.#seq = page.seq;
        [before, calls, prompts] = [page.next, calls + page.items.length, prompts + page.runs.length];
        this.#take(page);
        if (since === 0 && before === undefined) this.#earlier = "none";
        this.#publishSoon();
      } while ((before ?? 0) > since && Math.max(calls, prompts) < MOST_HELD);
      if ((before ?? 0) > since) this.#earlier = "left_out";
    } catch (error) {
      if (signal.aborted) return;
      this.#error = error as Error;
    }
    this.#publish();
  }

  #take({ session, items, runs }: Timeline): void {
    this.#session = session;
    this.#family.add(session.session);
    for (const action of items) this.#add(action);
    for (const head of runs) {
      this.#note(head);
      this.#heads.set(runKey(head), head);
    }
  }

  #add(action: ActionSummary): void {
    this.#note(action);
    const held = this.#actions.get(action.action_id);
    if (!held || progressOf(action) >= progressOf(held)) this.#actions.set(action.action_id, action);
  }

  #note(part: ActionSummary | RunHead): void {
    this.#family.add(part.session);
    this.#asked.add(runKey(part));
  }

  #publish(): void {
    const actions = [...this.#actions.values()].sort((a, b) => a.seq - b.seq);
    const dropped = actions.splice(0, actions.length - MOST_HELD);
    for (const { action_id } of dropped) this.#actions.delete(action_id);
    const lastDropped = dropped.at(-1);
    if (lastDropped) {
      this.#earlier = "left_out";
      const kept = new Set(actions.map(runKey));
      for (const [key, { seq }] of this.#heads) if (seq < lastDropped.seq && !kept.has(key)) this.#heads.delete(key);
    }
    const runs = [...this.#heads.values()].sort((a, b) => a.seq - b.seq);
    const data = this.#session && { session: this.#session, runs, actions, earlier: this.#earlier };
    this.state.value = { data, error: this.#error };
  }
}

/** An action only moves forward, so of two copies the one that got further is the newer. */
function progressOf({ resolution, finished_at }: ActionSummary): number {
  return Number(Boolean(resolution)) + Number(Boolean(finished_at));
}
