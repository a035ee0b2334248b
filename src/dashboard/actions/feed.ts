import { signal } from "@preact/signals";
import type { ActionSummary } from "#model/action.ts";
import type { ActionFilter, Page } from "#model/api.ts";

export interface FeedView {
  /** Newest first. Absent until the first page has arrived. */
  items?: ActionSummary[];
  /** Newer actions that wait while the list is held, counted up to `MOST_UNSEEN`. */
  unseen: number;
  hasMore: boolean;
  error?: Error;
}

export type FetchPage = (
  filter: ActionFilter,
  before: number | undefined,
  signal: AbortSignal,
) => Promise<Page<ActionSummary>>;

export const MOST_UNSEEN = 1000;
/** A list that follows the stream forgets older rows, so that its memory stays flat. They can be paged in again. */
const MOST_FOLLOWED = 300;
const PAINT_MS = 50;
/** After a paint with this many changes nobody is reading along, and fewer paints leave the page free. */
const FLOOD = { changes: 20, paintMs: 250 };
const SEARCH_MS = 500;

/** Everything but the search, which only the server can judge. */
function matches(action: ActionSummary, filter: ActionFilter): boolean {
  const { verdict, status, resolution, tool, agent, principal, session, rule, from = 0, to = Infinity } = filter;
  const at = Date.parse(action.created_at);
  return (
    (!verdict || verdict === (action.decision.would ?? action.decision.action)) &&
    (!status || status === action.status) &&
    (!resolution || resolution === action.resolution) &&
    (!tool || tool === action.tool) &&
    (!agent || agent === action.agent) &&
    (!principal || principal === action.principal.id) &&
    (!session || session === action.session) &&
    (!rule || action.decision.rule_ids.includes(rule)) &&
    at >= from &&
    at <= to
  );
}

/** A filtered list of actions that joins pages and stream events, missing and doubling none. */
export class Feed {
  readonly view = signal<FeedView>({ unseen: 0, hasMore: false });
  readonly #filter: ActionFilter;
  readonly #fetchPage: FetchPage;
  #items: ActionSummary[] | undefined;
  #next: number | undefined;
  #error: Error | undefined;
  /** Events up to here are reflected in the first page. */
  #seq = 0;
  /** While held, the newest row's `seq`. */
  #heldAt: number | undefined;
  readonly #unseen = new Set<number>();
  /** Events that arrive during a request, to be applied again over its answer. */
  #meanwhile: [ActionSummary, number][] | undefined;
  #asking: AbortController | undefined;
  #searchDue = false;
  #paintDue = false;
  #nextPaintAt = -Infinity;
  #changes = 0;

  constructor(filter: ActionFilter, fetchPage: FetchPage) {
    this.#filter = filter;
    this.#fetchPage = fetchPage;
  }

  /** Starts again from the newest page. */
  load(): Promise<void> {
    return this.#request(undefined, (page) => {
      [this.#items, this.#next, this.#seq, this.#heldAt] = [page.items, page.next, page.seq, undefined];
      this.#unseen.clear();
    });
  }

  async loadOlder(): Promise<void> {
    const before = this.#next;
    if (before === undefined || this.#meanwhile) return;
    await this.#request(before, (page) => {
      // The list may have dropped rows meanwhile, and this page would then leave a hole.
      if (before === this.#next) [this.#items, this.#next] = [this.#items?.concat(page.items), page.next];
    });
  }

  /** Gives up a search that is under way. */
  cancel(): void {
    this.#meanwhile = undefined;
    this.#asking?.abort();
  }

  /** While held, rows keep their place and newer ones are only counted. */
  hold(held: boolean): void {
    if (held) this.#heldAt ??= this.#items?.[0]?.seq;
    else if (this.#heldAt !== undefined) {
      if (this.#unseen.size === 0) this.#heldAt = undefined;
      else if (!this.#meanwhile) void this.load();
    }
  }

  receive(action: ActionSummary, id: number): void {
    this.#meanwhile?.push([action, id]);
    if (id <= this.#seq) return;
    const isListed = this.#place(action, !this.#filter.q);
    if (!isListed && this.#filter.q && matches(action, this.#filter)) this.#searchSoon();
  }

  /** Updates or removes the action's row, or adds one if it may. False when it has no row and was given none. */
  #place(action: ActionSummary, mayAdd: boolean): boolean {
    const items = this.#items;
    if (!items) return false;
    const older = items.findIndex((item) => item.seq <= action.seq);
    const index = older < 0 ? items.length : older;
    const belongs = matches(action, this.#filter);

    if (items[index]?.seq === action.seq) items.splice(index, 1, ...(belongs ? [action] : []));
    else if (!belongs) {
      if (!this.#unseen.delete(action.seq)) return false;
    } else if (!mayAdd || action.seq < (this.#next ?? 0)) return false;
    else if (action.seq <= (this.#heldAt ?? Infinity)) items.splice(index, 0, action);
    else if (this.#unseen.size < MOST_UNSEEN) this.#unseen.add(action.seq);

    if (this.#heldAt === undefined && items.length > MOST_FOLLOWED) {
      items.length = MOST_FOLLOWED;
      this.#next = items.at(-1)?.seq;
    }
    this.#publish();
    return true;
  }

  #searchSoon(): void {
    if (this.#searchDue) return;
    this.#searchDue = true;
    setTimeout(() => {
      this.#searchDue = false;
      if (this.#asking?.signal.aborted) return;
      if (this.#meanwhile) this.#searchSoon();
      else if (this.#heldAt === undefined) void this.load();
      else {
        void this.#request(undefined, (page) => {
          for (const action of page.items) this.#place(action, true);
        });
      }
    }, SEARCH_MS);
  }

  async #request(before: number | undefined, take: (page: Page<ActionSummary>) => void): Promise<void> {
    const meanwhile: [ActionSummary, number][] = [];
    this.#meanwhile = meanwhile;
    this.#asking?.abort();
    this.#asking = new AbortController();
    const answer = await this.#fetchPage(this.#filter, before, this.#asking.signal).catch((error: Error) => error);
    if (this.#meanwhile !== meanwhile) return;
    this.#meanwhile = undefined;
    this.#error = answer instanceof Error ? answer : undefined;
    if (!(answer instanceof Error)) {
      take(answer);
      for (const [action, id] of meanwhile) if (id > answer.seq) this.receive(action, id);
    }
    this.#publish();
  }

  /** At once after a quiet spell, and at a steady pace in a flood. */
  #publish(): void {
    this.#changes++;
    if (this.#paintDue) return;
    this.#paintDue = true;
    const paint = (): void => {
      this.#nextPaintAt = performance.now() + (this.#changes > FLOOD.changes ? FLOOD.paintMs : PAINT_MS);
      [this.#paintDue, this.#changes] = [false, 0];
      const hasMore = this.#next !== undefined;
      this.view.value = { items: this.#items?.slice(), unseen: this.#unseen.size, hasMore, error: this.#error };
    };
    const wait = this.#nextPaintAt - performance.now();
    if (wait > 0) setTimeout(paint, wait);
    else queueMicrotask(paint);
  }
}
