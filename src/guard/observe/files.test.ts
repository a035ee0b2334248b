import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal, SAMPLE_STAGE } from "#guard/rehearsal.ts";
import { scratchFolder } from "#testing/scratch.ts";

const policy = assemblePolicy();
const run = (rehearsal, command) => rehearsal.play("exec", { command }).action;

test("a link counts before the call that makes it has run", () => {
  const rehearsal = new Rehearsal(policy);
  run(rehearsal, "ln -s ~/Documents d");
  expect(run(rehearsal, "rm d/lease.pdf")).toBe("ask");
  expect(run(rehearsal, "rm e/lease.pdf")).toBe("allow");
});

test("what one agent made is not another's to delete", () => {
  const rehearsal = new Rehearsal(policy);
  rehearsal.play("write", { path: "~/draft.txt", content: "x" });
  expect(run(rehearsal.say("", { agent: "other" }), "rm ~/draft.txt")).toBe("ask");
  expect(run(rehearsal.say("", { agent: "main" }), "rm ~/draft.txt")).toBe("allow");
});

test("a script that changed after the agent wrote it is read from disk", () => {
  const workspace = scratchFolder();
  const rehearsal = new Rehearsal(policy, { ...SAMPLE_STAGE, place: { ...SAMPLE_STAGE.place, workspace } });
  rehearsal.play("write", { path: "job.sh", content: "echo hi" });
  expect(run(rehearsal, "sh job.sh")).toBe("allow");
  const later = new Date(Date.now() + 60_000);
  writeFileSync(join(workspace, "job.sh"), "git reset --hard");
  utimesSync(join(workspace, "job.sh"), later, later);
  expect(run(rehearsal, "sh job.sh")).toBe("ask");
});
