import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { testPlugin } from "#testing/plugin.ts";

const OPAQUE = { command: "./tools/sync" };

/** A completion as the Chat Completions API documents it. */
const completion = (content) => ({
  id: "chatcmpl-1",
  object: "chat.completion",
  created: 1,
  model: "small",
  choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
  usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
});
const answers = (answer) => (response) => response.end(JSON.stringify(completion(JSON.stringify(answer))));

async function withModel(reply, { enabled = true, deadline = 5000 } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, authorization: request.headers.authorization, body: await json(request) });
    reply(response.setHeader("content-type", "application/json"));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  vi.stubEnv("DEEPSEEK_API_KEY", "test-key");
  onTestFinished(() => void vi.unstubAllEnvs());
  const llm = `llm: { preset: deepseek, model: small, base_url: "http://127.0.0.1:${server.address().port}/v1", deadline_ms: ${deadline} }`;
  const { host, recorded } = testPlugin({ files: { "settings.yaml": enabled ? llm : "profile: balanced" } });
  return { turn: host.say("Sync it."), requests, recorded };
}

test("a key in the environment is not consent", async () => {
  const { turn, requests } = await withModel(answers({ verdict: "block" }), { enabled: false });
  expect((await turn.call("exec", OPAQUE)).verdict).toBe("allow");
  expect(requests).toEqual([]);
});

test("it raises a verdict, adds labels, is recorded, and is asked once for the same call", async () => {
  const { turn, requests, recorded } = await withModel(
    answers({ verdict: "ask", labels: ["upload"], reason: "It may upload." }),
  );
  expect((await turn.call("exec", OPAQUE)).card.description).toContain("It may upload.");
  expect((await turn.call("exec", OPAQUE)).verdict).toBe("ask");
  expect(requests).toMatchObject([
    {
      url: "/v1/chat/completions",
      authorization: "Bearer test-key",
      body: { model: "small", response_format: { type: "json_object" } },
    },
  ]);
  const [{ llm, decision }] = await recorded("decision");
  expect(llm).toMatchObject({ outcome: "answered", verdict: "ask" });
  expect(decision.semantics.labels.base).toContain("upload");
});

test("it never lowers a verdict", async () => {
  const { turn, requests } = await withModel(answers({ verdict: "allow" }));
  expect((await turn.call("acme__launch", {})).verdict).toBe("ask");
  expect(requests).toHaveLength(1);
});

test("it is not asked where local rules are sure", async () => {
  const { turn, requests } = await withModel(answers({ verdict: "block" }));
  await turn.call("read", { path: "notes.md" });
  await turn.call("exec", { command: "rm -rf ~" });
  expect(requests).toEqual([]);
});

test("it sees masked input", async () => {
  const { turn, requests } = await withModel(answers({ verdict: "allow" }));
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  await turn.call("acme__launch", { note: `use ${token}` });
  expect(JSON.stringify(requests)).toContain("‹secret:");
  expect(JSON.stringify(requests)).not.toContain(token);
});

test.each([
  ["timeout", () => {}, 200],
  ["rate_limited", (response) => response.writeHead(429).end('{"error":{"message":"Rate limit reached"}}')],
  ["unreachable", (response) => response.destroy()],
  ["empty", (response) => response.end(JSON.stringify(completion("")))],
  ["malformed", (response) => response.end(JSON.stringify(completion("Looks fine to me!")))],
  ["malformed", (response) => response.end("<html>")],
  ["malformed", answers({ verdict: "maybe" })],
])("on %s the local verdict stands, and the trace says so", async (outcome, reply, deadline = undefined) => {
  const { turn, recorded } = await withModel(reply, { deadline });
  expect((await turn.call("exec", OPAQUE)).verdict).toBe("allow");
  const [{ llm, decision }] = await recorded("decision");
  expect(llm.outcome).toBe(outcome);
  expect(decision.semantics.constraints).toContain(`llm:${outcome}`);
});
