import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SELF } from "#cli/self.ts";
import { layoutOf } from "#openclaw/config/reach.ts";
import { findOpenClaw, runOpenClaw } from "#openclaw/find.ts";
import { configOf } from "#testing/configs.ts";
import { accessMap } from "./map.ts";
import { Resolver } from "./resolver.ts";
import { trySender } from "./trial.ts";

const openclaw = await findOpenClaw();
const resolver = Resolver.of(openclaw);

test("the demo's recording is what OpenClaw answers", async () => {
  const config = configOf(readFileSync(join(SELF.examples, "sample-openclaw.json5"), "utf8"));
  const { recorded, accounts } = JSON.parse(readFileSync(join(SELF.examples, "sample-access.json"), "utf8"));
  const map = JSON.stringify((await accessMap(config, resolver)).accounts);
  expect(JSON.parse(map.replaceAll(config.file, "sample-openclaw.json5"))).toEqual(accounts);
  for (const { sender, trial } of recorded) expect(await trySender(config, resolver, sender)).toEqual(trial);
});

test("the scan's reach holds every agent that the resolver picks", async () => {
  const some = (...values) => fc.constantFrom(...values);
  const match = fc.record(
    {
      channel: some("discord", "Telegram"),
      accountId: some("*", "default", "Work"),
      peer: fc.record({ kind: some("direct", "group", "channel"), id: some("*", "1", "2") }),
      guildId: some("5", "6"),
      roles: some([], ["9"]),
    },
    { requiredKeys: ["channel"] },
  );
  const sender = fc.record(
    {
      channel: some("discord", "telegram"),
      account: some("default", "work"),
      sender: some("1", "2", "3"),
      group: some("1", "2", "3"),
    },
    { requiredKeys: ["channel", "account", "sender"] },
  );
  const open = { allowFrom: ["*"], groupPolicy: "open", accounts: { default: {}, work: {} } };
  const agents = { entries: { a: { default: true }, b: {}, c: {}, d: {} } };
  const bindings = fc.array(fc.record({ agentId: some("b", "c", "d"), match }), { maxLength: 6 });
  const property = fc.asyncProperty(
    bindings,
    sender,
    some("5", "6"),
    some([], ["9"]),
    async (bindings, message, guild, roles) => {
      const config = configOf({ agents, bindings, channels: { discord: open, telegram: open } });
      const inGuild = message.channel === "discord" && message.group ? { guild, roles } : {};
      const { destination } = await trySender(config, resolver, { ...message, ...inGuild });
      const reached = layoutOf(config.root).reaches.filter(
        ({ entrance: { account, kind } }) =>
          account.channel === message.channel &&
          account.id === message.account &&
          (kind === "group") === !!message.group,
      );
      expect(reached.map(({ agent }) => agent.id)).toContain(destination.agent);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 400 });
});

test("a Telegram topic's own agent, a role and a mention are honoured", async () => {
  const config = configOf({
    agents: { entries: { a: { default: true }, b: { sandbox: { mode: "non-main" } } } },
    channels: {
      telegram: { allowFrom: ["tg:1"], groups: { "-5": { topics: { 7: { agentId: "b" } } } } },
      discord: { guilds: { 5: { roles: ["9"], channels: { 6: {} } } } },
    },
  });
  const ask = (sender) => trySender(config, resolver, sender);
  expect(await ask({ channel: "telegram", sender: "1", group: "-5", thread: "7" })).toMatchObject({
    admission: "skip",
    destination: { agent: "b", session_key: "agent:b:telegram:group:-5:topic:7", sandboxed: true },
  });
  const member = { channel: "discord", sender: "2", guild: "5", group: "6", mentioned: true };
  expect((await ask({ ...member, roles: ["9"] })).admission).toBe("dispatch");
  expect((await ask(member)).reason_code).toBe("group_policy_not_allowlisted");
  expect((await ask({ ...member, roles: ["9"], group: "8" })).reason_code).toBe("route_blocked");
});

test("a request in OpenClaw's own store is shown, and admits its sender once it is approved there", async () => {
  const config = configOf({ channels: { telegram: {} } });
  const env = { PATH: process.env.PATH, HOME: config.home, npm_config_offline: "true" };
  const sdk = await import(join(openclaw.packageDir, "dist/plugin-sdk/conversation-runtime.js"));
  const { code } = await sdk.upsertChannelPairingRequest({ channel: "telegram", id: "33", accountId: "default", env });
  const admission = async () => (await trySender(config, resolver, { channel: "telegram", sender: "33" })).admission;

  const map = await accessMap(config, resolver);
  expect(map.accounts).toMatchObject([{ paired: [], pending: [{ sender: "33" }] }]);
  expect(JSON.stringify(map)).not.toContain(code);
  expect(await admission()).toBe("pairing-required");

  expect((await runOpenClaw(openclaw, ["pairing", "approve", "telegram", code], env)).ok).toBe(true);
  expect((await accessMap(config, resolver)).accounts).toMatchObject([{ paired: ["33"], pending: [] }]);
  expect(await admission()).toBe("dispatch");
});
