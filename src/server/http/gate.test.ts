import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { API_LIMITS } from "#model/api.ts";
import { testServer } from "#testing/server.ts";
import { answerError } from "./errors.ts";
import { gate } from "./gate.ts";

/** `fetch` does not let a caller set Host or Content-Length. */
async function statusOf(url, headers, method = "GET") {
  const outgoing = request(url, { method, headers });
  outgoing.flushHeaders();
  const [response] = await once(outgoing, "response");
  outgoing.destroy();
  return response.statusCode;
}

test("health needs no token; the rest of the API, known or not, needs the read token", async () => {
  const { url, request, tokens } = await testServer();
  expect(await (await fetch(`${url}/api/health`)).json()).toMatchObject({ ok: true, product: "openclaw-guard" });
  for (const path of ["/api/actions", "/api/events", "/metrics", "/api/nothing", "/%61pi/actions"]) {
    const response = await fetch(url + path);
    expect([path, response.status]).toEqual([path, 401]);
    expect(await response.json()).toMatchObject({ error: "unauthorized", error_code: "unauthorized" });
  }
  const asHook = { authorization: `Bearer ${tokens["x-openclaw-guard-token"]}` };
  expect((await request("/api/nothing", { headers: asHook })).status).toBe(401);
  expect((await request("/api/nothing")).status).toBe(404);
});

test("the hook routes take only the hook token, also in the demo", async () => {
  const { request, tokens } = await testServer({ demo: true });
  const headers = { "x-openclaw-guard-token": tokens.authorization.slice("Bearer ".length) };
  const response = await request("/api/hook/before-tool-call", { method: "POST", headers });
  expect([response.status, (await response.json()).error]).toEqual([401, "hook_unauthorized"]);
});

test.each([
  [{ host: "localhost:9999" }, 200],
  [{ host: "localhost:9999", origin: "http://localhost:9999" }, 200],
  [{ host: "[::1]:8780" }, 200],
  [{ host: "rebound.example" }, 403],
  [{ host: "localhost.rebound.example:8780" }, 403],
  [{ host: "localhost:8780", origin: "http://localhost:3000" }, 403],
  [{ host: "localhost:8780", origin: "null" }, 403],
])("%j gives %i", async (headers, status) => {
  const { url } = await testServer();
  expect(await statusOf(`${url}/api/health`, headers)).toBe(status);
});

test("an oversized body is refused before it is sent, and a malformed one says what is wrong", async () => {
  const { url, request, post } = await testServer();
  expect(await statusOf(`${url}/api/sign-in`, { "content-length": API_LIMITS.bodyBytes + 1 }, "POST")).toBe(413);
  expect(await (await request("/api/sign-in", { method: "POST", body: "{" })).json()).toMatchObject({
    error: "invalid_json",
  });
  const response = await post("/api/sign-in", { code: 7 });
  expect([response.status, (await response.json()).detail]).toEqual([400, expect.stringMatching(/^code: /)]);
});

test("past the rate limit, callers without a token are refused for a second while readers go on", async () => {
  const { services, tokens } = await testServer();
  const clock = vi.spyOn(performance, "now").mockReturnValue(1000);
  onTestFinished(() => clock.mockRestore());
  const app = new Hono()
    .use(gate(services.credentials, "guard"))
    .get("*", (context) => context.body(null))
    .onError(answerError);
  const status = async (path) => (await app.request(path, { headers: { host: "localhost", ...tokens } })).status;
  for (let count = 1; count < API_LIMITS.requestsPerSecond; count++) await status("/");
  expect([await status("/"), await status("/"), await status("/api/actions")]).toEqual([200, 429, 200]);
  clock.mockReturnValue(2000);
  expect(await status("/")).toBe(200);
});

test("pages fall back to the app under a strict policy, and only hashed files are cached for good", async () => {
  const { url, assets } = await testServer();
  writeFileSync(join(assets, "assets", "app-1a2b.js"), "export {}");
  const page = await fetch(`${url}/sessions/agent%3Amain%3Amain`);
  expect(await page.text()).toContain("<title>dashboard");
  expect(page.headers.get("cache-control")).toBe("no-cache");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'none'");
  expect((await fetch(`${url}/assets/app-1a2b.js`)).headers.get("cache-control")).toContain("immutable");
  const missing = await fetch(`${url}/assets/old.js`);
  expect([missing.status, missing.headers.get("cache-control")]).toEqual([404, "no-store"]);
});
