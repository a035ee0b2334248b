import { expect, test } from "vitest";
import { extentOf, rowsOf, ticksOf, turnsOf } from "./layout.ts";
import { openingOf, storyOf } from "./story.ts";

const iso = (ms) => new Date(ms).toISOString();
const run = (run_id, at, more) => ({ run_id, session: "main", at, prompt: run_id, ...more });
const call = (action_id, run_id, at, more) => ({
  action_id,
  run_id,
  session: "main",
  status: "executed",
  created_at: iso(at),
  finished_at: iso(at + 10),
  decision: { action: "allow" },
  ...more,
});
const child = { session: "child", parent_session: "main" };
const links = ["fetch", "key"].map((action_id) => ({ action_id, value: `${action_id}-value` }));
const timeline = {
  runs: [run("first", 0), run("helper", 25, child), run("second", 86_400_000)],
  actions: [
    call("fetch", "first", 10),
    call("spawn", "first", 20),
    call("meanwhile", "first", 30),
    call("key", "helper", 190, child),
    call("send", "second", 86_400_050, { status: "blocked", decision: { action: "block" }, links }),
    call("unannounced", "lost", 90_000_000),
  ],
};
const outline = (folding) =>
  rowsOf(turnsOf(timeline), { folded: new Set(), ...folding })
    .filter(({ kind }) => kind !== "axis")
    .map(
      ({ depth, kind, key, counts }) =>
        "  ".repeat(depth) + (kind === "skipped" ? `(${counts.allow + counts.block})` : key),
    );

test("a subagent nests after the call that spawned it, and a call with no prompt gets a turn", () => {
  expect(outline()).toEqual([
    ...["main first", "  fetch", "  spawn", "  child helper", "    key", "  meanwhile"],
    ...["main second", "  send", "main lost", "  unannounced"],
  ]);
});

test("each turn's axis spans its own calls and its subagents'", () => {
  const axes = rowsOf(turnsOf(timeline), { folded: new Set() }).filter(({ kind }) => kind === "axis");
  expect(axes.map(({ axis }) => axis.length)).toEqual([200, 50, 10]);
});

test("folded rows count what they hide", () => {
  expect(turnsOf(timeline)[0].counts).toEqual({ allow: 4, ask: 0, block: 0 });
  expect(outline({ folded: new Set(["main first"]) }).slice(0, 2)).toEqual(["main first", "main second"]);
  expect(outline({ only: new Set(["key"]) })).toEqual([
    "main first",
    "  (2)",
    "  child helper",
    "    key",
    "  (1)",
    "(2)",
  ]);
});

test("a wait for approval lies before the run, and an open one reaches to its expiry", () => {
  const approved = call("a", "r", 0, { resolved_at: iso(500), finished_at: iso(700) });
  expect(extentOf(approved)).toEqual({ start: 0, answered: 500, end: 700 });
  const pending = { created_at: iso(0), status: "pending_approval", expires_at: iso(9000) };
  expect(extentOf(pending)).toEqual({ start: 0, answered: 9000, end: 9000 });
});

test("ticks fall on round times", () => {
  expect(ticksOf({ length: 6700 })).toEqual([0, 2000, 4000, 6000]);
  expect(ticksOf({ length: 20 * 60_000 })).toEqual([0, 5, 10, 15, 20].map((minutes) => minutes * 60_000));
});

test("a timeline opens on its block, whose story is told from any of its steps", () => {
  expect(openingOf(timeline.actions).action_id).toBe("send");
  const told = (id) => storyOf(timeline.actions, id).map(({ action, passes }) => [action.action_id, passes]);
  expect(told("key")).toEqual([
    ["fetch", "fetch-value"],
    ["key", "key-value"],
    ["send", undefined],
  ]);
  expect(told("spawn")).toEqual([]);
});

test("a chain's data goes to its next step, and the source of a target straight to the call that uses it", () => {
  const causes = [
    ["page", "source"],
    ["key", "read"],
    ["mail", "source"],
    ["tar", "pack"],
  ];
  const earlier = causes.map(([id], at) => call(id, "r", at));
  const send = call("send", "r", 9, { links: causes.map(([action_id, step]) => ({ action_id, step })) });
  expect(storyOf([...earlier, send], "send").map(({ to }) => to)).toEqual(["send", "tar", "send", "send", undefined]);
});
