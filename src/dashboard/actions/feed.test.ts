import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Feed } from "./feed.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A record whose pages and events arrive only when the test says so, in any order. */
function world(filter = {}, pageSize = 3) {
  const actions = new Map();
  const [events, answers] = [[], []];
  let seq = 0;
  const listed = () =>
    [...actions.values()].filter(({ status }) => !filter.status || status === filter.status).reverse();
  const feed = new Feed(filter, (_, before = Infinity) => {
    const older = listed().filter((action) => action.seq < before);
    const page = { items: older.slice(0, pageSize), next: older[pageSize] && older[pageSize - 1].seq, seq };
    return new Promise((resolve) => answers.push(() => resolve(page)));
  });
  const put = (action) => {
    actions.set(action.seq, action);
    events.push([action, seq]);
  };
  const steps = {
    ask: () => put({ seq: ++seq, status: "pending_approval", created_at: "2027-01-01" }),
    answer: () => {
      const oldest = actions.values().find(({ status }) => status === "pending_approval");
      if (oldest && ++seq) put({ ...oldest, status: "rejected" });
    },
    deliverEvent: () => events.length > 0 && feed.receive(...events.shift()),
    deliverPage: () => answers.shift()?.(),
    reload: () => void feed.load(),
    older: () => void feed.loadOlder(),
    hold: () => feed.hold(true),
    release: () => feed.hold(false),
  };
  const settle = async () => {
    while (events.length + answers.length > 0) {
      steps.deliverEvent();
      steps.deliverPage();
      await Promise.resolve();
    }
    await vi.advanceTimersByTimeAsync(250);
  };
  void feed.load();
  return { feed, steps, settle, listed };
}

test.for([{}, { status: "pending_approval" }, { status: "rejected" }])(
  "however pages and events interleave, the list %o ends as the record is",
  async (filter) => {
    const step = fc.constantFrom(...Object.keys(world().steps));
    const agrees = fc.asyncProperty(fc.array(step, { maxLength: 60, size: "max" }), async (script) => {
      const { feed, steps, settle, listed } = world(filter);
      for (const name of script) {
        steps[name]();
        await vi.advanceTimersByTimeAsync(0);
      }
      await settle();
      steps.release();
      await settle();
      while (feed.view.value.hasMore) {
        steps.older();
        await settle();
      }
      expect(feed.view.value.items).toEqual(listed());
    });
    await fc.assert(agrees, { seed: 1, numRuns: 300 });
  },
);

test("a flood leaves a bounded list, held or not", async () => {
  const { feed, steps, settle } = world();
  const flood = async () => {
    for (let n = 0; n < 3000; n++) steps.ask();
    await settle();
  };
  await flood();
  expect(feed.view.value).toMatchObject({ items: { length: 300 }, hasMore: true, unseen: 0 });
  steps.hold();
  await flood();
  expect(feed.view.value).toMatchObject({ items: { length: 300, 0: { seq: 3000 } }, unseen: 1000 });
});
