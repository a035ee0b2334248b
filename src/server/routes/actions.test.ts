import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { samplePrincipal } from "#guard/rehearsal.ts";
import { segmentsOf } from "#journal/reader.ts";
import { JournalWriter } from "#journal/writer.ts";
import { testGateway } from "#testing/record.ts";
import { testServer } from "#testing/server.ts";

async function setUp() {
  const server = await testServer();
  const list = async (query = {}) => (await server.get(`/api/actions?${new URLSearchParams(query)}`)).items;
  return { ...server, ...testGateway(server.folder), list };
}

test("an action goes from pending to its end, and its page says why", async () => {
  const { agent, list, get, request } = await setUp();
  const judged = agent.say("Check my setup").judge("read", { path: "~/.ssh/id_rsa" });
  const { action_id } = judged.body;
  expect(await list({ status: "pending_approval" })).toMatchObject([
    { action_id, sentence: { en: "Read ~/.ssh/id_rsa", zh: "读取 ~/.ssh/id_rsa" }, decision: { action: "ask" } },
  ]);
  agent.guard.resolve(judged, "allow-once");
  expect(await list()).toMatchObject([{ status: "approved", resolution: "allow-once" }]);
  agent.guard.finish(judged, { text: "No such file", failed: true, durationMs: 12 });
  expect(await list({ status: "pending_approval" })).toEqual([]);

  const { action } = await get(`/api/actions/${action_id}`);
  expect(action).toMatchObject({
    status: "failed",
    ran_ms: 12,
    prompt: "Check my setup",
    outcome: { excerpt: "No such file" },
    record: { call: { params: { path: "~/.ssh/id_rsa" } } },
  });
  expect(action.explanations[0].reason).toEqual(action.decision.reasons);
  expect(action.decision.reason).toContain("/home/user/.ssh/id_rsa");
  expect(action.decision.reasons.zh).toContain("~/.ssh/id_rsa");
  expect(action.remedy).toBeDefined();
  expect(await (await request("/api/actions/nothing")).json()).toMatchObject({ error: "action_not_found" });
});

test("a reason keeps the words of the policy that decided", async () => {
  const { folder, live, agent, list, services } = await setUp();
  const pack = (reason) => {
    mkdirSync(folder.packs, { recursive: true });
    const rule = { id: "mine", when: { op: "file.read" }, effect: "ask", risk: "low", reason };
    writeFileSync(join(folder.packs, "mine.yaml"), JSON.stringify({ rules: [rule] }));
    live.tick();
    services.live.tick();
    agent.guard.policy = live.store.policy;
    agent.play("read", { path: "notes.md" });
  };
  pack("The first wording.");
  pack("A second, longer wording.");
  expect((await list()).map((row) => row.decision.reason)).toEqual(["A second, longer wording.", "The first wording."]);
});

test("pages follow one another without a gap or a repeat, while more arrives", async () => {
  const { agent, get } = await setUp();
  for (let n = 0; n < 10; n++) agent.play("read", { path: `${n}.md` });
  const first = await get("/api/actions?limit=5");
  agent.play("read", { path: "late.md" });
  const second = await get(`/api/actions?limit=5&before=${first.next}`);
  expect([...first.items, ...second.items].map((row) => row.sentence.en[5]).join("")).toBe("9876543210");
  expect(second.next).toBeUndefined();
});

test.each(["limit=0", "limit=x", "status=waiting", "before=-1", "from=1e400", `q=${"x".repeat(501)}`])(
  "?%s is refused, by name",
  async (query) => {
    const response = await (await testServer()).request(`/api/actions?${query}`);
    expect([response.status, (await response.json()).detail.split(":")[0]]).toEqual([400, query.split("=")[0]]);
  },
);

test("a result and a resolution count even when another stream brings them before their decision", async () => {
  const { folder, live, agent, list, services } = await setUp();
  const held = vi.spyOn(live, "record").mockReturnValue(undefined);
  const judged = agent.judge("read", { path: "~/.ssh/id_rsa" });
  agent.guard.resolve(judged, "allow-once");
  agent.guard.finish(judged, { text: "", failed: false });
  const entries = held.mock.calls.map(([entry]) => entry);
  held.mockRestore();
  for (const entry of entries.toReversed()) {
    const writer = new JournalWriter(folder.journal);
    writer.append(entry);
    writer.close();
    services.follower.poll();
  }
  expect(await list()).toMatchObject([{ status: "executed", resolution: "allow-once" }]);
});

test("broken records stop neither the index nor a page, and are reported", async () => {
  const { folder, live, agent, list, get, request } = await setUp();
  const { body } = agent.judge("read", { path: "before.md" });
  const at = Date.now();
  live.record({ type: "decision", at, body: { action_id: "hollow" } });
  live.record({ type: "constructor", at: -1, body: {} });
  live.record({ type: "decision", at, body });
  live.record({
    type: "decision",
    at,
    body: { ...body, action_id: "odd", decision: { ...body.decision, findings: 7 } },
  });
  appendFileSync(join(folder.journal, segmentsOf(folder.journal).at(-1)), "\0\0 not JSON\n");
  testGateway(folder).agent.play("read", { path: "after.md" });

  await expect
    .poll(async () => (await list()).map((row) => row.sentence.en))
    .toEqual(["Read after.md", "This record cannot be read.", "Read before.md"]);
  expect((await request("/api/actions/odd")).status).toBe(422);
  expect((await get("/api/summary")).problems).toContainEqual({
    message: expect.stringContaining("verify-audit"),
    zh: expect.stringContaining("无法读取"),
  });
  expect((await get("/api/audit/records")).items.length).toBeGreaterThan(3);
});

describe("sessions", () => {
  test("a subagent's timeline is its root's, with both prompts and all calls, newest first", async () => {
    const { agent, get } = await setUp();
    agent.say("Tidy the notes", { session: "root" }).play("read", { path: "a.md" });
    agent.say("Elsewhere", { session: "other" }).play("read", { path: "b.md" });
    const child = { session: "child", parent_session: "root", principal: samplePrincipal("subagent") };
    agent.say("Read c", child).play("read", { path: "c.md" });

    expect(await get("/api/timeline?session=child")).toMatchObject({
      session: { session: "root", title: "Tidy the notes", counts: { allow: 1, ask: 0, block: 0 } },
      runs: [{ prompt: "Read c", parent_session: "root", kind: "subagent" }, { prompt: "Tidy the notes" }],
      items: [{ sentence: { en: "Read c.md" } }, { sentence: { en: "Read a.md" } }],
    });
    const first = await get("/api/sessions?limit=2");
    const second = await get(`/api/sessions?limit=2&before=${first.next}`);
    expect([...first.items, ...second.items].map((row) => row.session)).toEqual(["child", "other", "root"]);
  });

  test("a timeline's pages miss and double no call, and each has the prompts of its calls", async () => {
    const { agent, get } = await setUp();
    const play = (session, prompt, ...names) => {
      agent.say(prompt, { session, parent_session: { child: "root", grandchild: "child" }[session] });
      for (const path of names) agent.play("read", { path });
    };
    play("root", "first", "a", "b", "c", "d");
    play("child", "second", "e");
    play("other", "elsewhere", "x");
    play("grandchild", "third", "f");
    for (const chat of ["hello", "thanks", "bye"]) play("root", chat);
    play("root", "last", "g");

    const pages = [];
    let before = "";
    do {
      const { items, runs, next } = await get(`/api/timeline?session=root&limit=3&before=${before}`);
      pages.push([...items.map(({ sentence }) => sentence.en.at(-1)), ...runs.map(({ prompt }) => prompt)].join(" "));
      before = next;
    } while (before);
    expect(pages).toEqual(["g last bye", "f thanks hello third", "e third second", "d c b first", "a first"]);
  });

  test("parents that form a ring still give a timeline", async () => {
    const { agent, get } = await setUp();
    agent.say("", { session: "a", parent_session: "b" }).play("read", { path: "a.md" });
    agent.say("", { session: "b", parent_session: "a" }).play("read", { path: "b.md" });
    expect((await get("/api/timeline?session=a")).items).toHaveLength(2);
  });
});
