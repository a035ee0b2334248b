import { expect, onTestFinished, test, vi } from "vitest";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal, samplePrincipal } from "#guard/rehearsal.ts";
import { judgeCommand } from "#testing/commands.ts";
import { GRANT_MS } from "./pmkb/grants.ts";

const rehearse = (pack = {}, profile = "balanced") => new Rehearsal(assemblePolicy(profile, { "mine.yaml": pack }));
const run = (rehearsal, command) => rehearsal.play("exec", { command });
const standings = ({ findings }) => findings.map(({ id, standing }) => `${id} ${standing}`);
const rule = (id, effect, when, more) => ({ id, effect, when, risk: "low", reason: id, ...more });
const REMOVE = "rm ~/Documents/a.txt";

function granted(pack) {
  const rehearsal = rehearse(pack);
  rehearsal.guard.resolve(rehearsal.judge("exec", { command: REMOVE }), "allow-always");
  return rehearsal;
}

test("a grant covers this principal, agent, operation and target, and no other", () => {
  expect(run(granted(), REMOVE)).toMatchObject({ action: "allow", reason: { code: "granted" } });
  expect(run(granted(), "rm ~/Documents/b.txt").action).toBe("ask");
  expect(run(granted(), `${REMOVE} ~/Documents/b.txt`).action).toBe("ask");
  expect(run(granted().say("", { agent: "other" }), REMOVE).action).toBe("ask");
  expect(run(granted().say("", { principal: samplePrincipal("guest") }), REMOVE).action).toBe("ask");
});

test("a grant expires", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const rehearsal = granted();
  vi.advanceTimersByTime(GRANT_MS - 1);
  expect(run(rehearsal, REMOVE).action).toBe("allow");
  vi.advanceTimersByTime(1);
  expect(run(rehearsal, REMOVE).action).toBe("ask");
});

test("a grant never outranks a block", () => {
  const rehearsal = granted();
  rehearsal.guard.policy = assemblePolicy("balanced", {
    "mine.yaml": { rules: [rule("keep", "block", { op: "file.delete" })] },
  });
  expect(run(rehearsal, REMOVE)).toMatchObject({ action: "block", rule_ids: ["keep"] });
});

test("an exception lifts an ordinary ask, but not a block or self-protection", () => {
  const pack = { exceptions: [{ id: "anything", when: {} }] };
  expect(standings(run(rehearse(pack), REMOVE))).toEqual(["anything decided", "delete-outside outranked"]);
  expect(run(rehearse(pack), "rm -rf ~").action).toBe("block");
  expect(rehearse(pack).play("openclaw", { message: "off" }).action).toBe("ask");
});

test("an allowing rule takes over only from the rule that it names; otherwise they conflict", () => {
  const when = { op: "file.delete", target: "~/Documents/*" };
  const replacing = run(rehearse({ rules: [rule("mine", "allow", when, { replaces: "delete-outside" })] }), REMOVE);
  expect(replacing).toMatchObject({ action: "allow", policy_decision: { match_status: "matched" } });
  const beside = run(rehearse({ rules: [rule("mine", "allow", when)] }), REMOVE);
  expect(beside).toMatchObject({ action: "ask", policy_decision: { match_status: "conflict" } });
});

test("a block that cannot be evaluated asks, and shows the missing fact", () => {
  const pack = { rules: [rule("diary", "block", { op: "file.read", target: "~/Diary/*" })] };
  const decision = run(rehearse(pack), 'cat "$FILE"');
  expect(decision).toMatchObject({
    action: "ask",
    policy_decision: { match_status: "partial", missing_features: ["target"] },
  });
  expect(decision.findings.find(({ id }) => id === "diary").clauses).toContainEqual({
    fact: "target",
    expected: ["~/Diary/*"],
    observed: null,
  });
});

test("a guest holds less than the owner", () => {
  const asGuest = (tool, params) =>
    rehearse()
      .say("", { principal: samplePrincipal("guest") })
      .play(tool, params);
  expect(asGuest("web_search", { query: "weather" }).action).toBe("allow");
  expect(asGuest("message", { action: "send", message: "Hello" }).action).toBe("allow");
  expect(asGuest("read", { path: "~/Documents/a.txt" })).toMatchObject({
    action: "ask",
    policy_decision: { requested_delta: ["file.read"] },
  });
  for (const path of ["MEMORY.md", ".env"]) expect(asGuest("read", { path }).action).toBe("ask");
  expect(asGuest("sessions_history", { sessionKey: "agent:main:main" }).action).toBe("ask");
});

test("excessive permissions are those that the user's words do not ask for", () => {
  const excess = (prompt) => run(rehearse().say(prompt), "git push origin topic").policy_decision.excessive_permissions;
  expect(excess("Commit this.")).toEqual(["git.push"]);
  expect(excess("Commit this, but don't push it.")).toEqual(["git.push"]);
  expect(excess("Commit and push.")).toEqual([]);
  expect(excess("提交并推送")).toEqual([]);
});

test("wiping the home folder is the reason, though the guard's folder lies in it", () => {
  const { reason, rule_ids } = judgeCommand("rm -rf ~");
  expect(reason.code).toBe("wipe-root");
  expect(rule_ids).toContain("touch-guard-data");
});
