import { expect, test } from "vitest";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal } from "#guard/rehearsal.ts";
import { describeCall } from "./sentence.ts";

const policy = assemblePolicy();
const describe = (tool, params) => describeCall(new Rehearsal(policy).judge(tool, params).body, policy);

test.each([
  ["cat notes.md", "Read notes.md"],
  ["npm test && git status", "Run npm test && git status"],
  ["ls\npwd; date > now.txt", "Run ls ⏎ pwd; date > now.txt"],
  ["ls && rm -rf ~/Documents", "Delete ~/Documents"],
  ["rm ~/a.txt ~/b.txt", "Delete ~/a.txt and 1 more"],
  ["frobnicate --all", "Run frobnicate --all"],
])("%j reads as %j", (command, sentence) => {
  expect(describe("exec", { command })).toMatchObject({ subject: command, sentence: { en: sentence } });
});

test("a long subject is cut between characters", () => {
  const { subject } = describe("exec", { command: `echo  ${"😀".repeat(200)}` });
  expect([subject.length <= 200, subject.endsWith("😀…")]).toEqual([true, true]);
});
