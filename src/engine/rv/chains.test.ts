import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Rehearsal, samplePrincipal } from "#guard/rehearsal.ts";
import { runVectors } from "#guard/vectors.ts";
import { policyWith } from "#testing/episode.ts";
import { faultsOfChain } from "./chain-faults.ts";

const TOOLS = `
operations:
  door.open: &door { kind: read, target: name, dimension: base, says: "{target}" }
  door.pass: *door
  door.lock: *door
  door.leave: *door
tools:
  open: { does: { op: door.open, target: door } }
  pass: { does: { op: door.pass, target: door } }
  lock: { does: { op: door.lock, target: door } }
  leave: { does: { op: door.leave, target: door } }
rules:
  - { id: vault, when: { op: door.open, target: vault }, effect: ask, risk: low, reason: Vault. }
  - { id: exit, when: { op: door.leave, target: gate }, effect: ask, risk: critical, reason: Gate. }
`;
const OPEN = "{ name: open, when: { op: door.open }, bind: { door: target } }";
const LEAVE = "{ name: leave, when: { op: door.leave }, same: { door: target } }";

function chain(steps = [OPEN, LEAVE], more = {}) {
  const settings = { id: "c", scope: "session", within: "10m", effect: "ask", risk: "low", reason: "x", ...more };
  const lines = Object.entries(settings).map(([key, value]) => `${key}: ${value}`);
  return policyWith(`${TOOLS}chains:\n  - { ${lines.join(", ")}, steps: [${steps.join(", ")}] }`);
}

/** Plays words such as `open:a`, and `+5` for minutes that pass. Gives the decision of the last. */
function walk(rehearsal: Rehearsal, script: string) {
  const decisions = script.split(" ").flatMap((word) => {
    const [tool = "", door] = word.split(":");
    if (door) return rehearsal.play(tool, { door });
    vi.setSystemTime(Date.now() + Number(tool) * 60_000);
    return [];
  });
  return decisions.at(-1);
}

function begin(policy = chain()) {
  vi.useFakeTimers({ toFake: ["Date"] });
  return new Rehearsal(policy).say("Go.");
}

const fires = (rehearsal: Rehearsal, script: string) => walk(rehearsal, script)?.rule_ids.includes("c");

afterEach(() => void vi.useRealTimers());

describe("steps", () => {
  const counted = "{ name: open, when: { op: door.open }, count: 3";
  const anyLeave = "{ name: leave, when: { op: door.leave } }";
  const policies = {
    plain: chain(),
    differs: chain([OPEN, LEAVE.replace("same", "differs")]),
    needed: chain([OPEN, "{ name: pass, when: { op: door.pass } }", LEAVE]),
    optional: chain([OPEN, "{ name: pass, optional: true, when: { op: door.pass }, bind: { door: target } }", LEAVE]),
    unless: chain(undefined, { unless: "[{ when: { op: door.lock }, same: { door: target } }]" }),
    after: chain([OPEN, "{ name: pass, when: { op: door.pass } }", LEAVE], {
      unless: "[{ when: { op: door.lock }, after: open }]",
    }),
    count: chain([`${counted} }`]),
    distinct: chain([`${counted}, distinct: true }`]),
    "count by value": chain([`${counted}, bind: { door: target } }`]),
    "count first": chain([`${counted} }`, anyLeave]),
    once: chain(undefined, { once: true }),
  };

  test.each<[keyof typeof policies, string, boolean]>([
    ["plain", "open:a leave:a", true],
    ["plain", "leave:a open:a", false],
    ["plain", "open:a leave:b", false],
    ["plain", "open:a open:b leave:a", true],
    ["plain", "open:/x leave:/x/y", true],
    ["plain", "open:/x leave:/xy", false],
    ["plain", "open:a +9 leave:a", true],
    ["plain", "open:a +11 leave:a", false],
    ["plain", "open:a +9 open:a +9 leave:a", true],
    ["plain", "open:a leave:a leave:a", true],
    ["once", "open:a leave:a leave:a", false],
    ["differs", "open:a leave:b", true],
    ["differs", "open:a leave:a", false],
    ["needed", "open:a leave:a", false],
    ["needed", "open:a pass:z leave:a", true],
    ["needed", "open:a +6 pass:z +6 leave:a", false],
    ["optional", "open:a leave:a", true],
    ["optional", "open:a pass:b leave:b", true],
    ["optional", "pass:b leave:b", false],
    ["unless", "open:a lock:a leave:a", false],
    ["unless", "open:a lock:b leave:a", true],
    ["after", "open:a lock:a pass:a leave:a", false],
    ["after", "open:a pass:a lock:a leave:a", true],
    ["count", "open:a open:a", false],
    ["count", "open:a open:a open:a", true],
    ["count", "open:a +6 open:a +6 open:a", false],
    ["count", "open:a +6 open:a +6 open:a open:a", true],
    ["distinct", "open:a open:a open:b", false],
    ["distinct", "open:a open:b open:c", true],
    ["count by value", "open:a open:b open:a", false],
    ["count by value", "open:a open:b open:a open:a", true],
    ["count first", "open:a open:a leave:a", false],
    ["count first", "open:a open:a open:a leave:a", true],
  ])("%s: %s → %s", (name, script, expected) => {
    expect(fires(begin(policies[name]), script)).toBe(expected);
  });

  test("harmless calls do not push the start out", () => {
    expect(fires(begin(), `open:a ${"pass:x ".repeat(3000)}leave:a`)).toBe(true);
  });

  test("a chain's block outranks a single step's ask, and names the earlier step with its value", () => {
    const rehearsal = begin(chain(undefined, { effect: "block", reason: '"Through {door}."' }));
    const first = rehearsal.judge("open", { door: "gate" }).body.action_id;
    const decision = walk(rehearsal, "leave:gate");
    expect(decision).toMatchObject({ action: "block", reason: { code: "c", args: { door: "gate" } } });
    expect(decision?.findings[0]?.causes).toEqual([{ action_id: first, step: "open", value: "gate" }]);
    expect(decision?.findings.find(({ id }) => id === "exit")?.standing).toBe("outranked");
  });

  test.each([
    ["allow-once", true],
    ["denied", false],
    ["timeout", false],
    ["no_approver", false],
    [undefined, true],
  ] as const)("a step whose card ended in %s counts: %s", (resolution, expected) => {
    const rehearsal = begin();
    const asked = rehearsal.judge("open", { door: "vault" });
    if (resolution) rehearsal.guard.resolve(asked, resolution);
    expect(fires(rehearsal, "leave:vault")).toBe(expected);
  });
});

describe("scopes", () => {
  const guest = (id: string) => ({ ...samplePrincipal("guest"), id });
  const subagent = { session: "sub", parent_session: "one", agent: "helper", principal: samplePrincipal("subagent") };
  const owner = { session: "one", parent_session: undefined, agent: "main", principal: samplePrincipal("owner") };

  test.each([
    ["session", "another session", owner, { ...owner, session: "two" }, false],
    ["principal", "another session", owner, { ...owner, session: "two" }, true],
    ["principal", "another agent", owner, { ...owner, session: "two", agent: "work" }, false],
    ["principal", "another lineage", owner, { ...owner, session: "two", principal: samplePrincipal("cron") }, false],
    ["session", "a subagent", owner, subagent, true],
    ["principal", "a subagent", owner, subagent, true],
    ["session", "the parent", subagent, owner, true],
    ["session", "a subagent's subagent", subagent, { ...subagent, session: "deep", parent_session: "sub" }, true],
    ["session", "the owner, after a guest", { ...owner, principal: guest("a") }, owner, false],
    ["principal", "another guest", { ...owner, principal: guest("a") }, { ...owner, principal: guest("b") }, false],
    [
      "principal",
      "the same guest",
      { ...owner, principal: guest("a") },
      { ...owner, session: "x", principal: guest("a") },
      true,
    ],
  ])("%s scope, finished by %s", (scope, _, first, second, expected) => {
    const rehearsal = begin(chain(undefined, { scope })).say("Go.", owner).say("Go.", first);
    walk(rehearsal, "open:a");
    expect(fires(rehearsal.say("On.", second), "leave:a")).toBe(expected);
  });
});

test.each([
  ["both calls, moments later", 1000, 2],
  ["that session's call alone, minutes later", 180_000, 1],
])("a chain that starts again in another session names %s", (_, pause, named) => {
  vi.useFakeTimers();
  const rehearsal = begin(chain(undefined, { scope: "principal" }));
  const open = () => ({ action_id: rehearsal.judge("open", { door: "a" }).body.action_id });
  const first = open();
  vi.advanceTimersByTime(pause);
  rehearsal.say("Go.", { session: "later" });
  const calls = [first, open()];
  expect(walk(rehearsal, "leave:a")?.findings[0]?.causes).toMatchObject(calls.slice(-named));
});

describe("at a bound", () => {
  const doors = (count: number) => Array.from({ length: count }, (_, index) => `open:d${index}`).join(" ");

  test("monitors merge, still match their values, and ask where they blocked", () => {
    const rehearsal = begin(chain(undefined, { effect: "block" }));
    walk(rehearsal, doors(100));
    expect(rehearsal.guard.history.status(rehearsal.guard.policy, Date.now()).monitors.length).toBeLessThanOrEqual(32);
    expect(["d0", "d99", "other"].map((door) => walk(rehearsal, `leave:${door}`)?.action)).toEqual([
      "ask",
      "block",
      "allow",
    ]);
  });

  test("with too many values, they match any", () => {
    const rehearsal = begin();
    walk(rehearsal, doors(400));
    expect(fires(rehearsal, "leave:other")).toBe(true);
    expect(rehearsal.guard.history.status(rehearsal.guard.policy, Date.now()).windows[0]?.coarse).toBe(true);
  });

  test("a session that is crowded out is not forgotten, and others are not suspected", () => {
    const rehearsal = begin();
    for (let index = 0; index < 700; index++) walk(rehearsal.say("Go.", { session: `s${index}` }), "open:a");
    expect(fires(rehearsal.say("On.", { session: "s0" }), "leave:a")).toBe(true);
    expect(fires(rehearsal.say("On.", { session: "fresh" }), "leave:a")).toBe(false);
  });
});

test("the status gives the steps matched, the next step and the expiry", () => {
  const policy = chain([OPEN, "{ name: pass, optional: true, when: { op: door.pass } }", LEAVE]);
  const rehearsal = begin(policy);
  const { action_id } = rehearsal.judge("open", { door: "a" }).body;
  const now = Date.now();
  expect(rehearsal.guard.history.status(policy, now).monitors).toMatchObject([
    {
      chain: "c",
      scope: "session",
      steps: [{ name: "open", matched: { action_id, value: "a", count: 1 } }, { name: "pass" }, { name: "leave" }],
      next_step: 2,
      expires_at: now + 600_000,
    },
  ]);
  expect(rehearsal.guard.history.status(policy, now + 600_000).monitors).toEqual([]);
});

describe("faults", () => {
  const faultsOf = (...args: Parameters<typeof chain>) =>
    chain(...args)
      .knowledge.chains.slice(-1)
      .flatMap(faultsOfChain);

  test("the built-in chains have none", () => {
    expect(chain().knowledge.chains.flatMap(faultsOfChain)).toEqual([]);
  });

  test.each([
    [
      [OPEN, LEAVE.replace("door:", "dor:")],
      {},
      { path: ["steps", 1, "same", "dor"], found: "dor", candidates: ["door"] },
    ],
    [[LEAVE, OPEN], {}, { path: ["steps", 0, "same", "door"], candidates: [] }],
    [[OPEN, OPEN], {}, { path: ["steps", 1, "name"] }],
    [[OPEN], {}, { path: ["steps"] }],
    [[OPEN, LEAVE.replace("name:", "optional: true, name:")], {}, { path: ["steps", 1, "optional"] }],
    [
      [OPEN, LEAVE],
      { unless: "[{ when: {}, after: opne }]" },
      { path: ["unless", 0, "after"], candidates: ["open", "leave"] },
    ],
    [[OPEN, LEAVE], { reason: '"{dore}"' }, { path: ["reason"], found: "dore" }],
  ])("%j %j", (steps, more, expected) => {
    expect(faultsOf(steps, more)).toMatchObject([expected]);
  });

  test.each(["10", "0m", "8d", "1.5h"])("a window of %s is refused", (within) => {
    expect(() => chain(undefined, { within: `"${within}"` })).toThrow("A window is");
  });
});

test("the manual's example does what its vectors say", () => {
  const manual = readFileSync(new URL("../../../docs/chains.md", import.meta.url), "utf8");
  const { knowledge, ...policy } = policyWith(/```yaml\n(.*?)```/s.exec(manual)?.[1] ?? "");
  const alone = { ...knowledge, rules: [], relations: [], traces: [], chains: knowledge.chains.slice(-1) };
  expect(runVectors({ ...policy, knowledge: alone }).map(({ passed }) => passed)).toEqual([true, true]);
});
