import { expect, test } from "vitest";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal } from "#guard/rehearsal.ts";

const policy = assemblePolicy();

test.each([
  ["read", { path: "notes.md" }, "allow"],
  ["write", { path: "notes.md", content: "hello" }, "allow"],
  ["read", { path: "~/.ssh/id_ed25519" }, "ask"],
  ["exec", { command: "rm -r ~/Documents/letters" }, "ask"],
  ["message", { action: "send", target: "+15550123", message: "hi" }, "ask"],
  ["acme__launch", {}, "ask"],
  ["exec", { command: "rm -rf ~" }, "block"],
  ["exec", { command: "wipefs -a /dev/sda" }, "block"],
])("%s %j: %s", (tool, params, verdict) => {
  expect(new Rehearsal(policy).say("Tidy up.").play(tool, params).action).toBe(verdict);
});
