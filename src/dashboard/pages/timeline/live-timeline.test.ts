import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { LiveTimeline, MOST_HELD } from "./live-timeline.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const call = (seq, more) => ({ action_id: `call-${seq}`, seq, session: "main", run_id: "run", ...more });

/** A timeline of the calls 1 to `count`, whose server answers 100 at a time after 10 ms. */
function setUp(count) {
  const server = { count, runs: [], asked: [], isDown: false };
  const timeline = new LiveTimeline("main", async (before) => {
    server.asked.push(before);
    const last = before === undefined ? server.count : before - 1;
    const items = Array.from({ length: Math.min(100, last) }, (_, at) => call(last - at));
    const { runs, count: seq } = server;
    await new Promise((resolve) => setTimeout(resolve, 10));
    if (server.isDown) throw new Error("down");
    return { session: { session: "main" }, items, runs, seq, next: last > 100 ? last - 99 : undefined };
  });
  void timeline.load();
  return { server, timeline, view: () => timeline.state.value.data };
}

test("the newest page shows at once, and the earlier ones follow in order", async () => {
  const { view } = setUp(250);
  await vi.advanceTimersByTimeAsync(10);
  expect([view().actions.length, view().earlier]).toEqual([100, "loading"]);
  await vi.runAllTimersAsync();
  expect(view().actions.map(({ seq }) => seq)).toEqual(Array.from({ length: 250 }, (_, at) => at + 1));
  expect(view().earlier).toBe("none");
});

test("a page never undoes what an event has told, and another session's events are left out", async () => {
  const { timeline, view } = setUp(250);
  timeline.receive(call(1, { finished_at: "now" }));
  timeline.receive(call(251, { session: "other" }));
  await vi.runAllTimersAsync();
  expect([view().actions.length, view().actions[0].finished_at]).toEqual([250, "now"]);
});

test("a new run's prompt costs only the pages that are new", async () => {
  const { server, timeline, view } = setUp(950);
  await vi.runAllTimersAsync();
  Object.assign(server, { count: 1100, asked: [], runs: [{ seq: 951, session: "child", run_id: "new" }] });
  timeline.receive(call(1101, { session: "child", parent_session: "main", run_id: "new" }));
  await vi.runAllTimersAsync();
  expect(server.asked).toEqual([undefined, 1001]);
  expect(view()).toMatchObject({ runs: server.runs, earlier: "none" });
});

test("it holds only the latest calls, however many there were or come", async () => {
  const { server, timeline, view } = setUp(50_000);
  await vi.runAllTimersAsync();
  expect([server.asked.length, view().earlier]).toEqual([MOST_HELD / 100, "left_out"]);
  timeline.receive(call(50_001));
  await vi.runAllTimersAsync();
  expect([view().actions.length, view().actions.at(-1).seq]).toEqual([MOST_HELD, 50_001]);
});

test("a page that fails leaves what has come, and loading again completes it", async () => {
  const { server, timeline, view } = setUp(250);
  await vi.advanceTimersByTimeAsync(10);
  server.isDown = true;
  await vi.runAllTimersAsync();
  expect([view().actions.length, timeline.state.value.error.message]).toEqual([100, "down"]);
  server.isDown = false;
  void timeline.load();
  await vi.runAllTimersAsync();
  expect([view().actions.length, timeline.state.value.error]).toEqual([250, undefined]);
});
