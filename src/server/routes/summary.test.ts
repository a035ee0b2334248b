import { writeFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, onTestFinished, test, vi } from "vitest";
import { createApp } from "#server/app.ts";
import { descriptionOf } from "#server/http/described.ts";
import { testGateway } from "#testing/record.ts";
import { testServer } from "#testing/server.ts";

const MINUTE = 60_000;

test("the summary, the rule book and the metrics count the same actions", async () => {
  const { folder, get, request } = await testServer();
  const { agent } = testGateway(folder);
  agent.play("read", { path: "a.md" });
  const [rule] = agent.judge("read", { path: "~/.ssh/one" }).body.decision.rule_ids;
  agent.guard.resolve(agent.judge("read", { path: "~/.ssh/two" }), "no_approver");
  agent.say("", { agent: "ops", session: "other" }).play("exec", { command: "rm -rf ~" });

  const summary = await get("/api/summary");
  expect(summary.counts).toEqual({
    total: 4,
    allow: 1,
    ask: 2,
    block: 1,
    would_ask: 0,
    would_block: 0,
    pending: 1,
    no_approver: 1,
  });
  expect(summary.facets).toEqual({ tool: ["exec", "read"], agent: ["main", "ops"], principal: ["owner"] });
  expect(summary.top_rules[0]).toMatchObject({ id: rule, count: 2, title: { en: expect.stringContaining("two") } });
  expect((await get("/api/rules")).hits).toMatchObject({ [rule]: 2, "file.read": 3 });
  expect((await get(`/api/actions?rule=${rule}`)).items).toHaveLength(2);
  expect((await (await request("/metrics")).text()).split("\n")).toEqual(
    expect.arrayContaining([
      "# TYPE openclaw_guard_decisions_total counter",
      'openclaw_guard_decisions_total{verdict="ask"} 2',
      `openclaw_guard_rule_hits_total{rule="${rule}"} 2`,
      'openclaw_guard_actions{status="pending_approval"} 1',
      "openclaw_guard_gateways 1",
    ]),
  );
});

test("under the observe profile, the counts and the filter find what would have been stopped", async () => {
  const { folder, get, request } = await testServer();
  testGateway(folder).agent.judge("exec", { command: "rm -rf ~" });
  writeFileSync(folder.settings, "profile: observe");
  const { agent } = testGateway(folder);
  agent.play("read", { path: "a.md" });
  agent.play("read", { path: "~/.ssh/one" });
  agent.play("exec", { command: "rm -rf ~" });

  const { counts, top_rules } = await get("/api/summary");
  expect(counts).toMatchObject({ allow: 1, ask: 1, block: 2, would_ask: 1, would_block: 1, pending: 0 });
  expect(top_rules[0].count).toBe(2);
  const statuses = async (query) => (await get(`/api/actions?${query}`)).items.map(({ status }) => status);
  expect(await statuses("verdict=block")).toEqual(["executed", "blocked"]);
  expect(await statuses("verdict=ask&q=ssh")).toEqual(["executed"]);
  expect(await statuses("verdict=allow")).toEqual(["executed"]);
  expect(await (await request("/metrics")).text()).toContain('decisions_total{verdict="block"} 1');
});

test("a gateway's grants and monitors show as soon as it has written them", async () => {
  const { folder, get } = await testServer();
  const { agent } = testGateway(folder);
  agent.guard.resolve(agent.judge("exec", { command: "rm ~/old.txt" }), "allow-always");
  agent.play("read", { path: "~/.ssh/id_rsa" });
  expect((await get("/api/rules")).grants).toMatchObject([{ op: "file.delete", target: "/home/user/old.txt" }]);
  expect((await get("/api/rv/status")).monitors).not.toEqual([]);
});

test("a series is zero where a guard ran idle, and null where none ran", async () => {
  const { folder, get } = await testServer();
  const start = Date.UTC(2026, 0, 1);
  vi.useFakeTimers({ toFake: ["Date"], now: start + MINUTE });
  onTestFinished(() => void vi.useRealTimers());
  const { agent, live } = testGateway(folder);
  agent.play("read", { path: "a.md" });
  agent.play("exec", { command: "rm -rf ~" });
  vi.setSystemTime(start + 2.5 * MINUTE);
  live.stop("test");
  vi.useRealTimers();

  const series = await get(`/api/series?from=${start}&to=${start + 120 * MINUTE}`);
  expect(series.time.slice(0, 2)).toEqual([start / 1000, start / 1000 + 60]);
  expect(series.allow.slice(0, 4)).toEqual([null, 1, 0, null]);
  expect(series.block.slice(0, 4)).toEqual([null, 1, 0, null]);
  expect(series.max_micros[1]).toBeGreaterThanOrEqual(series.mean_micros[1]);
  const ever = await get("/api/series?from=0&to=8000000000000000");
  expect([ever.time.length <= 152, ever.allow[0]]).toEqual([true, 1]);
});

test("the OpenAPI document is valid, and holds every route with the schemas that check it", async () => {
  const { get, services } = await testServer();
  const document = await get("/api/openapi.json");
  expect(await new Validator().validate(document)).toEqual({ valid: true });

  const routes = createApp(services).routes.filter(({ path }) => !path.endsWith("*"));
  const names = (list) => new Set(list.map(({ method, path }) => `${method} ${path}`));
  expect(names(routes.filter(({ handler }) => descriptionOf(handler)))).toEqual(names(routes));
  expect(document.paths["/api/actions/{id}"].get.parameters).toMatchObject([{ name: "id", in: "path" }]);
  expect(document.paths["/api/actions"].get.parameters).toContainEqual(
    expect.objectContaining({ name: "verdict", schema: expect.objectContaining({ enum: ["allow", "ask", "block"] }) }),
  );
  expect(document.paths["/api/hook/before-tool-call"].post).toMatchObject({
    security: [{ hook: [] }],
    requestBody: { content: { "application/json": { schema: { required: ["toolName"] } } } },
  });
  expect(document.paths["/api/hook/resolve-approval"].post.responses[200].content).toMatchObject({
    "application/json": { schema: { required: ["ok", "action_id", "decision_state"] } },
  });
});
