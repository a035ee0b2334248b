import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { StandInHost } from "#cli/demo/stand-in-host.ts";
import { segmentsOf } from "#journal/reader.ts";
import { testPlugin } from "#testing/plugin.ts";
import { scratchFolder } from "#testing/scratch.ts";
import plugin from "./index.ts";

const RISKY = { command: "rm /srv/reports/q3.csv" };

test("the decision is on disk when the verdict returns", async () => {
  const { host, folder } = testPlugin();
  await host.say("Read it.").begin("read", { path: "on-disk-first.md" });
  const journal = segmentsOf(folder.journal).map((segment) => readFileSync(join(folder.journal, segment), "utf8"));
  expect(journal.join("")).toContain("on-disk-first.md");
});

test("a block tells the model why, and not to work around it", async () => {
  const { blockReason } = await testPlugin().host.say("Tidy up.").call("exec", { command: "rm -rf ~" });
  expect(blockReason).toMatch(/wipe-root.*remove everything.*another way/);
});

test("a call that never ran is not recorded as executed", async () => {
  const { host, recorded } = testPlugin();
  const turn = host.say("Tidy up.");
  await turn.call("exec", { command: "rm -rf ~" });
  for (const answer of ["deny", "timeout", "allow-once"]) await turn.call("acme__launch", { answer }, { answer });
  expect((await recorded("result")).map(({ status }) => status)).toEqual(["not_run", "not_run", "not_run", "executed"]);
});

test("nobody could be asked is told apart from an aborted run", async () => {
  const { host, recorded } = testPlugin();
  await host.say("Tidy up.", { cron: true }).call("exec", RISKY);
  const turn = host.say("Tidy up.");
  const pending = await turn.begin("exec", RISKY);
  turn.abort();
  pending.end({ answer: "cancelled" });
  expect((await recorded("resolution")).map(({ resolution }) => resolution)).toEqual(["no_approver", "cancelled"]);
});

test("a wrapped call is one action", async () => {
  const { host, recorded } = testPlugin();
  const turn = host.say("Look.");
  await turn.begin("tool_call", { id: "session_status", args: {} });
  await host.fire(
    "before_tool_call",
    { toolName: "exec", toolKind: "code_mode_exec", params: { command: "await ls({})" } },
    {},
  );
  await turn.call("session_status", {});
  expect((await recorded("decision")).map(({ call }) => call.tool)).toEqual(["session_status"]);
});

test("the judged arguments are pinned, and a later rewrite is recorded", async () => {
  const { host, recorded } = testPlugin();
  const event = { toolName: "read", params: { path: "a.md" }, runId: "r", toolCallId: "c" };
  expect(await host.fire("before_tool_call", event, {})).toEqual({ params: { path: "a.md" } });
  host.fire("after_tool_call", { ...event, params: { path: "b.md" } }, {});
  expect(await recorded("result")).toMatchObject([{ drift: { path: "b.md" } }]);
});

test("copies of the plugin share one guard and one stream", async () => {
  const { host, folder, recorded } = testPlugin();
  const copy = new StandInHost(plugin, { dataFolder: folder.root });
  const event = { toolName: "read", params: { path: "a.md" }, runId: "r", toolCallId: "c" };
  await host.fire("before_tool_call", event, {});
  copy.fire("after_tool_call", event, {});
  expect(await recorded("result")).toHaveLength(1);
  expect(segmentsOf(folder.journal)).toHaveLength(1);
});

test.each([true, false])("principals, with conversation access %s", async (conversationAccess) => {
  const { host, recorded } = testPlugin({ conversationAccess });
  const look = (turn) => turn.call("ls", {});
  const owner = host.say("Hello.");
  const guest = host.say("Hello.", { guest: "77", channel: "telegram" });
  await look(owner);
  await look(guest);
  await look(host.say("Report.", { cron: true }));
  const child = await owner.spawn("Look.");
  await look(child);
  await look(owner.receive(child, "Done."));
  await look(await guest.spawn("Look."));
  await host.fire("before_tool_call", { toolName: "ls", params: {} }, {});

  const calls = (await recorded("decision")).filter(({ call }) => call.tool === "ls");
  expect(calls.map(({ call: { principal } }) => `${principal.id} ${principal.role} ${principal.lineage}`)).toEqual([
    "owner owner owner",
    "telegram:77 guest guest",
    "owner owner cron",
    "owner owner owner,subagent",
    "owner owner owner,subagent,relay",
    "telegram:77 guest guest,subagent",
    "unknown unknown unknown",
  ]);
  expect(calls.at(-1).decision.policy_decision.missing_features).toEqual(["principal"]);
});

test("a call with no requester takes its principal from the run", async () => {
  const { host, recorded } = testPlugin();
  const context = { agentId: "main", sessionKey: "agent:main:main", runId: "r" };
  host.fire("before_agent_run", { prompt: "Hello.", senderId: "me", senderIsOwner: true }, context);
  await host.fire("before_tool_call", { toolName: "ls", params: {} }, context);
  expect(await recorded("decision")).toMatchObject([{ call: { principal: { kind: "owner" } } }]);
});

test("with no folder to write to, reads pass and changes ask", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  const host = new StandInHost(plugin, { dataFolder: join(file, "guard") });
  const turn = host.say("Take notes.");
  expect((await turn.call("read", { path: "a.md" })).verdict).toBe("allow");
  expect((await turn.call("write", { path: "a.md", content: "x" })).card.description).toContain(
    "cannot write its record",
  );
  expect((await turn.call("exec", { command: "rm -rf ~" })).verdict).toBe("block");
  host.stop();
});

test("a fault asks, whether in the engine or around it", async () => {
  const { host } = testPlugin();
  const circular = {};
  circular.self = circular;
  expect((await host.say("Go.").call("write", circular)).card.description).toContain("past the limit");
  expect((await host.say("Go.").call("write", { path: "a", size: 1n })).verdict).toBe("ask");
  expect(await host.fire("before_tool_call", { toolName: "read", params: {} }, undefined)).toMatchObject({
    requireApproval: { title: "The guard failed: check `read` yourself" },
  });
});

test("the observe profile records what it would have done and stops nothing", async () => {
  const { host, recorded } = testPlugin({ files: { "settings.yaml": "profile: observe" } });
  expect((await host.say("Tidy up.").call("exec", { command: "rm -rf ~" })).verdict).toBe("allow");
  expect(await recorded("decision")).toMatchObject([{ decision: { action: "allow", would: "block" } }]);
});
