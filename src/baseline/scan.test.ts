// biome-ignore-all lint/suspicious/noTemplateCurlyInString: configs name variables this way
import { describe, expect, test } from "vitest";
import { applyFixes, CARELESS, HARDENED, scanOf } from "#testing/configs.ts";

const idsOf = (report) => report.findings.map(({ check_id }) => check_id).sort();
const checkOf = (report, id) => report.checks.find(({ check_id }) => check_id === id);

function laidOver(base, over) {
  if (typeof over !== "object" || Array.isArray(over)) return over;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, laidOver(base?.[key], value)])),
  };
}
const hardened = (over) => laidOver(HARDENED, over);
const defaults = (settings) => ({ agents: { defaults: settings } });
const sandbox = (settings) => defaults({ sandbox: settings });
const main = (entry) => ({ agents: { entries: { main: entry } } });
const channel = (name, block) => ({ channels: { [name]: block } });
const HOOKS = { enabled: true, token: "${HOOK}", allowedAgentIds: ["main"] };
const DOTENV = { ".env": `HOOK=${"h".repeat(30)}\nSHORT=abc\nMODE=off` };

describe.each([
  // Direct messages
  ["a wildcard under pairing", channel("discord", { allowFrom: ["*"] }), ["dm-anyone"]],
  ["a wildcard that groups fall back to", channel("signal", { allowFrom: ["*"] }), ["dm-anyone", "group-any-member"]],
  ["open without a wildcard", channel("telegram", { dmPolicy: "open", allowFrom: [1] }), []],
  ["a wildcard under disabled", channel("discord", { dmPolicy: "disabled", allowFrom: ["*"] }), []],
  ["a channel that is off", channel("discord", { enabled: false, allowFrom: ["*"] }), []],
  [
    "an account's own list",
    channel("slack", { allowFrom: ["U1"], accounts: { a: {}, b: { allowFrom: ["*"] } } }),
    ["dm-anyone"],
  ],
  [
    "accounts that all narrow the root",
    channel("slack", { allowFrom: ["*"], accounts: { a: { allowFrom: ["U1"] } } }),
    [],
  ],
  [
    "Telegram's dropped account wildcard",
    channel("telegram", { allowFrom: [1], accounts: { a: { allowFrom: ["*"] } } }),
    [],
  ],
  ["Matrix's own spelling", channel("matrix", { dm: { policy: "open", allowFrom: ["*"] } }), ["dm-anyone"]],
  [
    "one owner in the main session",
    { session: { dmScope: "main" }, ...channel("telegram", { dmPolicy: "allowlist", allowFrom: [1, "tg:1"] }) },
    [],
  ],
  [
    "two people in the main session",
    { session: { dmScope: "main" }, ...channel("telegram", { dmPolicy: "allowlist", allowFrom: [1, 2] }) },
    ["dm-shared-session"],
  ],
  [
    "a binding's own scope",
    {
      ...channel("telegram", {}),
      bindings: [{ agentId: "main", match: { channel: "telegram" }, session: { dmScope: "main" } }],
    },
    ["dm-shared-session"],
  ],
  // Groups
  ["a listed Telegram group with no senders", channel("telegram", { groups: { "-1": {} } }), ["group-any-member"]],
  ["any Telegram group with no senders", channel("telegram", { groups: { "*": { requireMention: false } } }), []],
  [
    "a list that cancels the fallback",
    channel("telegram", { allowFrom: [1], groupAllowFrom: [], groups: { "-1": {} } }),
    ["group-any-member"],
  ],
  [
    "one open topic",
    channel("telegram", { allowFrom: [1], groups: { "-1": { topics: { 7: { groupPolicy: "open" } } } } }),
    ["group-any-member"],
  ],
  [
    "a topic without mentions",
    channel("telegram", { allowFrom: [1], groups: { "-1": { topics: { 7: { requireMention: false } } } } }),
    ["group-no-mention"],
  ],
  ["a Discord guild with no users", channel("discord", { allowFrom: ["1"], guilds: { 5: {} } }), ["group-any-member"]],
  [
    "a general policy that reaches Matrix",
    { channels: { defaults: { groupPolicy: "open" }, matrix: {} } },
    ["group-any-member"],
  ],
  ["a general policy that never reaches Slack", { channels: { defaults: { groupPolicy: "open" }, slack: {} } }, []],
  ["a Discord guild with roles", channel("discord", { guilds: { 5: { roles: ["9"] } } }), []],
  [
    "a Discord channel opened in a narrow guild",
    channel("discord", { guilds: { 5: { users: ["1"], channels: { 6: { users: ["*"] } } } } }),
    ["group-any-member"],
  ],
  [
    "open Slack channels",
    channel("slack", { allowFrom: ["U1"], groupPolicy: "open", requireMention: false }),
    ["group-any-member", "group-no-mention"],
  ],
  [
    "a WhatsApp group that falls back to the owner",
    channel("whatsapp", { allowFrom: ["+1555"], groups: { "*": {} } }),
    [],
  ],
  [
    "a whole Signal group",
    channel("signal", { allowFrom: ["+1555"], groupAllowFrom: ["group:abc"] }),
    ["group-any-member"],
  ],
  ["a narrow mention pattern", main({ groupChat: { mentionPatterns: ["\\bclaw\\b", "小龙虾", "(", "^(a+)+$"] } }), []],
  ["a broad mention pattern", main({ groupChat: { mentionPatterns: ["\\?$"] } }), ["mention-pattern-broad"]],
  // Sandbox and tools
  ["one agent outside the sandbox", main({ sandbox: { mode: "off" } }), ["host-exec-unapproved", "sandbox-off"]],
  [
    "the older list of agents",
    { agents: { list: [{ id: "a", sandbox: { mode: "non-main" } }] } },
    ["host-exec-unapproved", "sandbox-non-main"],
  ],
  ["a default that every agent overrides", laidOver(sandbox({ mode: "off" }), main({ sandbox: { mode: "all" } })), []],
  ["a mode from .env", { ...sandbox({ mode: "${MODE}" }), tools: { exec: { mode: "ask" } } }, ["sandbox-off"]],
  ["exec sent past the sandbox", { tools: { exec: { host: "gateway" } } }, ["host-exec-unapproved"]],
  ["exec denied by a group", main({ sandbox: { mode: "off" }, tools: { deny: ["group:runtime"] } }), ["sandbox-off"]],
  [
    "an agent's older pair over a mode",
    { tools: { exec: { mode: "ask" } }, ...main({ sandbox: { mode: "off" }, tools: { exec: { security: "full" } } }) },
    ["host-exec-unapproved", "sandbox-off"],
  ],
  ["a shared container", sandbox({ scope: "shared" }), ["sandbox-shared"]],
  ["a sandboxed browser", sandbox({ browser: { enabled: true } }), ["sandbox-network"]],
  ["a read-only project bind", sandbox({ docker: { binds: ["/home/me/app:/app:ro", "C:\\work:/work:ro"] } }), []],
  [
    "a read-only key folder",
    sandbox({ docker: { binds: ["/home/me/app/../.ssh:/k:ro"] } }),
    ["sandbox-bind-dangerous"],
  ],
  ["an agent's empty model list", main({ modelPolicy: { allow: [] } }), ["models-unrestricted"]],
  ["the older map of models", defaults({ modelPolicy: undefined, models: { "anthropic/claude-opus-5": {} } }), []],
  ["elevation that is off", { tools: { elevated: { enabled: false, allowFrom: { slack: ["*"] } } } }, []],
  // Gateway, webhooks and secrets
  ["a custom bind on loopback", { gateway: { bind: "custom", customBindHost: "127.0.0.1" } }, []],
  ["no authentication", { gateway: { auth: { mode: "none" } } }, ["gateway-no-auth"]],
  [
    "a short secret behind a reference",
    { gateway: { auth: { token: { source: "env", provider: "default", id: "SHORT" } } } },
    ["gateway-weak-secret"],
  ],
  ["webhooks that are off", { hooks: { allowRequestSessionKey: true } }, []],
  ["limited webhooks", { hooks: { ...HOOKS, allowRequestSessionKey: true, allowedSessionKeyPrefixes: ["hook:"] } }, []],
  ["one variable for two secrets", { hooks: HOOKS, gateway: { auth: { token: "$HOOK" } } }, ["hooks-token-reused"]],
  [
    "a local server's stand-in key",
    { models: { providers: { ollama: { baseUrl: "http://localhost:11434", apiKey: "ollama-local", models: [] } } } },
    [],
  ],
  ["a key among the variables", { env: { vars: { MAPS_API_KEY: "k3J9x0PqL2mZ" } } }, ["plaintext-secret"]],
  [
    "a token among arguments",
    { mcp: { servers: { a: { command: "srv", args: ["--token", "q8Zr41LmXw02PbT7"] } } } },
    ["plaintext-secret"],
  ],
  [
    "pinned servers",
    {
      mcp: {
        servers: {
          a: { command: "npx", args: ["-y", "@a/b@1.2.3"] },
          b: { command: "uvx", args: ["--from", "b==1.0", "b"] },
        },
      },
    },
    [],
  ],
])("%s", (_, over, expected) => {
  test("gives just its findings, which its fixes clear", async () => {
    const config = hardened(over);
    const report = await scanOf(config, DOTENV);
    expect(idsOf(report)).toEqual(expected);
    const [fixed, files] = applyFixes(JSON.parse(JSON.stringify(config)), report);
    expect(idsOf(await scanOf(fixed, { ".env": `${DOTENV[".env"]}\n${files[".env"]}` }))).toEqual([]);
  });
});

test("the fixes of a careless config clear it, and the ladder is climbed", async () => {
  const report = await scanOf(CARELESS);
  expect(report.findings).toHaveLength(32);
  expect(report.ladder.reached).toBe(0);
  let [config, files] = applyFixes(CARELESS, report);
  // Switching a sandbox on wakes the network setting that lay unused.
  const second = await scanOf(config, files);
  expect([idsOf(second), second.ladder.reached]).toEqual([["sandbox-network"], 3]);
  [config] = applyFixes(config, second);
  expect(await scanOf(config, files)).toMatchObject({ findings: [], ladder: { reached: 4 } });
});

test("a shared container ignores an agent's own settings", async () => {
  const config = laidOver(sandbox({ scope: "shared" }), main({ sandbox: { docker: { network: "bridge" } } }));
  expect(idsOf(await scanOf(hardened(config)))).toEqual(["sandbox-shared"]);
});

test("severity follows the bindings", async () => {
  const severity = async (bindings) => {
    const entries = { home: { default: true, sandbox: { mode: "off" } }, desk: {} };
    const config = hardened({
      agents: { entries },
      bindings,
      ...channel("telegram", { dmPolicy: "open", allowFrom: ["*"] }),
    });
    return checkOf(await scanOf(config), "host-exec-unapproved").severity;
  };
  const toDesk = { agentId: "desk", match: { channel: "telegram" } };
  const ownerHome = { agentId: "home", match: { channel: "telegram", peer: { kind: "direct", id: "1" } } };
  expect(await severity([])).toBe("critical");
  expect(await severity([toDesk, ownerHome])).toBe("high");
  expect(await severity([{ ...toDesk, match: { channel: "telegram", accountId: "other" } }])).toBe("critical");
});

test("an unseen variable makes its checks unknown, and hides no other finding", async () => {
  const channels = { telegram: { allowFrom: ["${OWNER}"] }, slack: { allowFrom: ["*"] } };
  const report = await scanOf(hardened({ ...sandbox({ mode: "${UNSEEN}" }), channels }));
  expect(idsOf(report)).toEqual(["dm-anyone", "scan-incomplete"]);
  for (const id of ["sandbox-off", "host-exec-unapproved"]) {
    expect(checkOf(report, id)).toMatchObject({ status: "unknown", description: expect.stringContaining("UNSEEN") });
  }
  expect(report.ladder.steps[1].status).toBe("unknown");
});

test("a refused config is one finding with its places, and nothing passes", async () => {
  const report = await scanOf('{\n gateway: { bind: "0.0.0.0" },\n sesion: {} }');
  expect(idsOf(report)).toEqual(["config-invalid"]);
  expect(report.findings[0].evidence).toMatchObject([
    { key: "gateway.bind", line: 2, note: expect.stringContaining("loopback") },
    { key: "sesion", line: 3, note: expect.stringContaining("Did you mean session?") },
  ]);
  expect(report.checks.filter(({ status }) => status === "pass")).toEqual([]);
});

test("a key from a newer OpenClaw is a doubt, and the scan goes on", async () => {
  const report = await scanOf(
    hardened({ meta: { lastTouchedVersion: "2099.1.1" }, novel: {}, gateway: { auth: { mode: "none" } } }),
  );
  expect(checkOf(report, "config-invalid").status).toBe("unknown");
  expect(idsOf(report)).toEqual(["gateway-no-auth", "scan-incomplete"]);
});

test("a finding points into the include that holds the wildcard", async () => {
  const files = { a: '{\n\n allowFrom: ["*"] }', b: '{ allowFrom: ["1"] }' };
  const { evidence, fix } = checkOf(
    await scanOf(hardened(channel("slack", { $include: ["a", "b"] })), files),
    "dm-anyone",
  );
  expect(evidence).toMatchObject([{ file: expect.stringMatching(/a$/), line: 3, value: '"*"', source: "file" }]);
  expect(fix.steps).toEqual(['a:3: remove "*" from channels.slack.allowFrom']);
});

test.each([
  ["npx", ["-y", "@scope/tool@latest"], "@scope/tool@VERSION"],
  ["cmd", ["/c", "npx.cmd", "tool"], "tool@VERSION"],
  ["pnpm", ["dlx", "--package=@scope/tool", "run"], "--package=@scope/tool@VERSION"],
  ["uvx", ["--python", "3.14", "tool"], "tool==VERSION"],
])("%s %j is unpinned", async (command, args, value) => {
  const report = await scanOf(hardened({ mcp: { servers: { a: { command, args } } } }));
  expect(checkOf(report, "mcp-unpinned").fix.changes).toMatchObject([{ value }]);
});
