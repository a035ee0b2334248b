import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { listOf } from "#model/policy/condition.ts";
import { configOf } from "#testing/configs.ts";
import { testPlugin } from "#testing/plugin.ts";
import { testServer } from "#testing/server.ts";

const RISKY = { toolName: "exec", params: { command: "rm /srv/reports/q3.csv" } };

async function hooks(options = {}) {
  const server = await testServer(options);
  const post = async (route, body) => {
    const response = await server.post(`/api/hook/${route}`, body);
    return { status: response.status, ...(await response.json()) };
  };
  const ids = { runId: "r", toolCallId: "c", agentId: "", sessionKey: "", sessionId: "" };
  return {
    server,
    before: (call) => post("before-tool-call", { ...ids, ...call }),
    after: (call) => post("after-tool-call", { ...ids, ...call }),
    resolve: ({ action_record }, decision) => post("resolve-approval", { actionId: action_record.action_id, decision }),
  };
}

test("the hooks need their own token", async () => {
  const { server } = await hooks();
  const headers = { authorization: server.tokens.authorization };
  const response = await fetch(`${server.url}/api/hook/before-tool-call`, { method: "POST", headers, body: "{}" });
  expect([response.status, (await response.json()).error_code]).toEqual([401, "hook_unauthorized"]);
});

test("an ask is followed to its end", async () => {
  const { server, before, after, resolve } = await hooks();
  const asked = await before(RISKY);
  expect(asked).toMatchObject({
    action: "require_approval",
    severity: "warning",
    allowed_decisions: ["allow-once", "allow-always", "deny"],
  });
  expect(asked.message).toContain("rm /srv/reports/q3.csv");
  for (const _repeat of [1, 2])
    expect(await resolve(asked, "allow-once")).toMatchObject({ status: 200, ok: true, decision_state: "approved" });
  expect(await resolve(asked, "deny")).toMatchObject({ status: 409, error: "resolution_conflict" });
  expect(await after({ ...RISKY, toolName: "read" })).toMatchObject({
    status: 200,
    ok: false,
    error: "hook_context_mismatch",
  });
  expect(await after({ ...RISKY, resultSummary: "done" })).toMatchObject({ ok: true, action: { status: "executed" } });
  expect(await after(RISKY)).toMatchObject({ ok: false, error: "action_already_terminal" });
  expect(await after({ ...RISKY, toolCallId: "other" })).toMatchObject({ ok: false, error: "action_not_found" });
  const status = async () =>
    (await (await server.request(`/api/actions/${asked.action_record.action_id}`)).json()).action?.status;
  await expect.poll(status, { timeout: 10_000 }).toBe("executed");
});

test("resolutions that cannot be are refused", async () => {
  const { before, resolve } = await hooks();
  const guarded = await before({ toolName: "openclaw", params: { message: "switch plugins off" } });
  expect(await resolve(guarded, "allow-always")).toMatchObject({ status: 400, error: "allow_always_not_eligible" });
  expect(await resolve(guarded, "constructor")).toMatchObject({ status: 400, error: "unsupported_resolution" });
  const blocked = await before({ toolName: "exec", params: { command: "rm -rf ~" } });
  expect(blocked).toMatchObject({ action: "block", blockReason: expect.stringContaining("wipe-root") });
  expect(await resolve(blocked, "allow-once")).toMatchObject({ status: 409 });
  expect(await before({ toolName: "exec", params: [] })).toMatchObject({ status: 400, error: "invalid_request" });
});

test("an action of the plugin cannot be resolved over HTTP", async () => {
  const { host, folder, recorded } = testPlugin();
  await host.say("Tidy up.").begin(RISKY.toolName, RISKY.params);
  const [{ action_id }] = await recorded("decision");
  const server = await testServer({ folder });
  expect(
    (await server.post("/api/hook/resolve-approval", { actionId: action_id, decision: "allow-once" })).status,
  ).toBe(404);
  expect(await recorded("resolution")).toEqual([]);
});

test("the plugin and the hooks give the same verdicts on every rule's vectors", async () => {
  const { before, after, resolve } = await hooks();
  const workspace = "/srv/project";
  const { host } = testPlugin({ workspace });
  const vectors = assemblePolicy().knowledge.rules.flatMap(({ matches, spares }) => [
    ...listOf(matches),
    ...listOf(spares),
  ]);
  const verdicts = { plugin: [], http: [] };
  for (const [index, vector] of vectors.entries()) {
    const {
      run,
      tool = "exec",
      params = { command: run },
      prompt = "Go on.",
    } = typeof vector === "string" ? { run: vector } : vector;
    const [agent, session] = [`a${index}`, `agent:a${index}:main`];
    verdicts.plugin.push((await host.say(prompt, { agent, session }).call(tool, params)).verdict);
    const call = { toolName: tool, params, prompt, workspaceDir: workspace, agentId: agent, sessionKey: session };
    const answer = await before(call);
    if (answer.action === "require_approval") await resolve(answer, "allow-once");
    await after(call);
    verdicts.http.push(answer.action.replace("require_approval", "ask"));
  }
  expect(verdicts.http).toEqual(verdicts.plugin);
  expect(new Set(verdicts.http)).toEqual(new Set(["allow", "ask", "block"]));
});

test("the hooks know the owners and the gateway's port from OpenClaw's config, and follow it", async () => {
  const { file } = configOf({ gateway: { port: 19001 }, commands: { ownerAllowFrom: ["telegram:4711"] } });
  const { server, before } = await hooks({ configFile: file });
  const recorded = async (toolName, params) => {
    const { action_record } = await before({ toolName, params });
    return (await server.get(`/api/actions/${action_record.action_id}`)).action.record.decision;
  };
  const open = (port) => recorded("browser", { action: "open", targetUrl: `http://127.0.0.1:${port}/` });
  const send = (target) => recorded("message", { action: "send", channel: "telegram", target, message: "Done." });
  expect([(await open(19001)).action, (await open(19002)).action]).toEqual(["ask", "allow"]);
  expect([(await send("4711")).action, (await send("4712")).action]).toEqual(["allow", "ask"]);

  writeFileSync(file, "{ gateway: { port: 19002 } }");
  await expect.poll(async () => (await open(19002)).action, { timeout: 5000, interval: 250 }).toBe("ask");
});
