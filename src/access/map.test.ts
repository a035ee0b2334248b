import { expect, test } from "vitest";
import { configOf } from "#testing/configs.ts";
import { accessMap } from "./map.ts";
import { mapText } from "./text.ts";

const AGENTS = { ownership: "explicit", entries: { home: {}, desk: { sandbox: { mode: "non-main" } } } };
const routesOf = async (config) => (await accessMap(configOf(config))).accounts[0].entrances[0].routes;

test("under non-main, the session scope decides whether strangers reach the host", async () => {
  const binding = { agentId: "desk", match: { channel: "slack" } };
  const config = { agents: AGENTS, bindings: [binding], channels: { slack: { allowFrom: ["*"] } } };
  expect(await routesOf(config)).toMatchObject([{ agent: "desk", shell: "host", exposed: true }]);
  expect(await routesOf({ ...config, session: { dmScope: "per-peer" } })).toMatchObject([
    { shell: "sandbox", exposed: false },
  ]);
});

test("a binding for one sender lets in no stranger, and the rest reach no agent", async () => {
  const bindings = [{ agentId: "home", match: { channel: "slack", peer: { kind: "direct", id: "U1" } } }];
  expect(await routesOf({ agents: AGENTS, bindings, channels: { slack: { allowFrom: ["*"] } } })).toMatchObject([
    { agent: "home", binding: { when: "peer U1" }, exposed: false },
  ]);
});

test("a stray key is a problem, unless a newer OpenClaw wrote it", async () => {
  expect((await accessMap(configOf({ novel: 1 }))).problems).toMatchObject([{ line: 2 }]);
  expect((await accessMap(configOf({ novel: 1, meta: { lastTouchedVersion: "2099.1.1" } }))).problems).toEqual([]);
});

test("an id cannot write to the terminal", async () => {
  const text = mapText(await accessMap(configOf({ channels: { slack: { allowFrom: ["U\u001b[2J\nx"] } } })));
  expect(text).toContain("U\\u{1b}[2J\\nx");
});
