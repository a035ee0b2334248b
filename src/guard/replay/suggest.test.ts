import { expect, test } from "vitest";
import { PolicyStore } from "#guard/policy/store.ts";
import { samplePrincipal } from "#guard/rehearsal.ts";
import { recording, savePack } from "#testing/recording.ts";
import { suggestExceptions } from "./suggest.ts";
import { draftToolPack, unknownTools } from "./unknown-tools.ts";

const remove = (path) => ["exec", { command: `rm ${path}` }] as const;

test("an ask that keeps being approved is suggested with its replayed effect, until it is saved", async () => {
  const { folder, store, answer } = recording();
  for (const resolution of ["allow-once", "timeout", "allow-once"]) answer(resolution, "crm__find");
  answer("allow-once", "wiki__find");
  for (const resolution of ["allow-once", "denied", "allow-once"]) answer(resolution, "crm__purge");

  const suggestions = await suggestExceptions(store);
  expect(suggestions).toMatchObject([{ sentence: { en: "Call crm__find" }, approved: 2, allows: 3 }]);
  savePack(folder, "suggested.yaml", suggestions[0].pack);
  const later = recording(folder);
  expect(["crm__find", "crm__purge"].map((tool) => later.answer("denied", tool).action)).toEqual(["allow", "ask"]);
  expect(await suggestExceptions(later.store)).toEqual([]);
});

test("a call where nobody could be asked is suggested for that kind of run alone", async () => {
  const { folder, store, rehearsal, answer } = recording();
  rehearsal.say("Nightly job.", { principal: samplePrincipal("cron") });
  answer("no_approver", "crm__sync");
  const [suggestion] = await suggestExceptions(store);
  expect(suggestion).toMatchObject({ no_approver: 1, allows: 1 });

  savePack(folder, "suggested.yaml", suggestion.pack);
  const verdictAs = (kind) =>
    recording(folder)
      .rehearsal.say("Go.", { principal: samplePrincipal(kind) })
      .play("crm__sync", {}).action;
  expect([verdictAs("cron"), verdictAs("subagent")]).toEqual(["allow", "ask"]);
});

test("several targets in one folder become one exception, but never the home folder or self-protection", async () => {
  const { store, answer } = recording();
  for (const name of ["a", "b", "c"]) {
    for (const folder of ["~/exports", "~"]) answer("allow-once", ...remove(`${folder}/${name}.csv`));
    answer("allow-once", "write", { path: "~/.openclaw/openclaw.json", content: "{}" });
  }
  expect(await suggestExceptions(store)).toMatchObject([
    { allows: 3, pack: expect.stringContaining('"/home/user/exports/*"') },
  ]);
});

test("nothing is suggested for secrets, nor for a step of a chain that was blocked", async () => {
  const { folder } = recording();
  const steps = "[{ name: find, when: { tool: crm__find } }, { name: send, when: { tool: crm__export } }]";
  savePack(
    folder,
    "chain.yaml",
    `chains: [{ id: leak, scope: session, within: 1h, steps: ${steps}, effect: block, risk: high, reason: Leak. }]`,
  );
  const { store, answer } = recording(folder);
  for (let count = 0; count < 2; count++) {
    answer("allow-once", "crm__find");
    answer("allow-once", "read", { path: "~/.aws/credentials" });
  }
  expect(await suggestExceptions(store)).toMatchObject([{ sentence: { en: "Call crm__find" } }]);
  expect(answer("denied", "crm__export").action).toBe("block");
  expect(await suggestExceptions(store)).toEqual([]);
});

test("the draft for unknown tools loads, and leaves those that it cannot guess asking", async () => {
  const { folder, store, answer } = recording();
  const calls = [
    ["crm__list_contacts", { query: "kim" }, "allow"],
    ["disk__read_file", { path: "~/.ssh/id_ed25519" }, "ask"],
    ["box__do", { command: "rm -rf ~" }, "block"],
    ["crm__get_and_delete", { id: "c-17" }, "ask"],
    ["*\n  evil: {}", { "x\nrules: []": 1 }, "ask"],
  ] as const;
  for (const [tool, params] of [...calls, ["read", { path: "notes.md" }]]) answer("denied", tool, params);
  const tools = await unknownTools(store);
  expect(tools.map(({ name }) => name)).toEqual(calls.map(([tool]) => tool));

  savePack(folder, "tools.yaml", draftToolPack(tools));
  expect(new PolicyStore(folder).problems).toEqual([]);
  for (const [tool, params, verdict] of calls)
    expect(recording(folder).answer("denied", tool, params).action, tool).toBe(verdict);
});
