import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { testGateway } from "#testing/record.ts";
import { testServer } from "#testing/server.ts";
import { removeDatabase } from "./index/database.ts";
import { signInLink } from "./sign-in.ts";

const PATIENT = { timeout: 20_000 };

test("a reader hears of the status at once, then of each step of an action", async () => {
  const server = await testServer();
  const { agent } = testGateway(server.folder);
  agent.play("read", { path: "earlier.md" });
  const { events, named } = await server.listen();
  await expect.poll(() => events.map(({ event }) => event).slice(0, 2)).toEqual(["status", "ping"]);
  expect(events[0].data).toMatchObject({ guards: [{ gateway: true }], control_ui: "http://127.0.0.1:18789/" });

  const judged = agent.judge("read", { path: "~/.ssh/id_rsa" });
  await expect.poll(() => named("action").at(-1)?.data.status).toBe("pending_approval");
  agent.guard.resolve(judged, "denied");
  agent.guard.finish(judged, { text: "Denied", failed: true });
  agent.guard.resolve(agent.judge("read", { path: "~/.ssh/id_rsa" }), "timeout");
  await expect
    .poll(() => named("action").map(({ event }) => event.slice("action.".length)))
    .toEqual(["created", "resolved", "updated", "created", "timeout"]);
  server.services.announce("scan", { id: "line\nbreak" });
  await expect.poll(() => named("scan")).toMatchObject([{ id: undefined, data: { id: "line\nbreak" } }]);
});

test("a reader resumes where it left, also across a restart and calls made meanwhile", async () => {
  const first = await testServer();
  const { agent } = testGateway(first.folder);
  agent.judge("read", { path: "1.md" });
  const { seq } = await first.get("/api/actions");
  await first.close();
  agent.judge("read", { path: "2.md" });
  agent.judge("read", { path: "3.md" });

  const second = await testServer({ folder: first.folder });
  const heard = (reader) => () => reader.named("action").map(({ data }) => data.sentence.en);
  const byQuery = await second.listen(`?after_seq=${seq}`);
  await expect.poll(heard(byQuery)).toEqual(["Read 2.md", "Read 3.md"]);
  const byHeader = await second.listen(`?after_seq=${seq}`, { "last-event-id": byQuery.named("action")[0].id });
  await expect.poll(heard(byHeader)).toEqual(["Read 3.md"]);
  await expect.poll(heard(await second.listen("?after_seq=0"))).toHaveLength(3);
});

test.each([
  ["?after_seq=17", {}],
  ["?after_seq=9000000000000000", {}],
  ["", { "last-event-id": "nonsense" }],
  ["?after_seq=0&max_replay=1", {}],
])("%s %j gives a reset and no replay", async (query, headers) => {
  const server = await testServer();
  testGateway(server.folder).agent.play("read", { path: "a.md" });
  const { named } = await server.listen(query, headers);
  await expect.poll(() => named("reset")).toHaveLength(1);
  expect(named("action")).toEqual([]);
});

test("with two writers and an index that is deleted and then corrupted, a live reader misses and doubles nothing", async () => {
  const server = await testServer();
  const agents = [testGateway(server.folder).agent, testGateway(server.folder).agent];
  const { events, named } = await server.listen();
  const written = [];
  const writeUntil = async (resets) => {
    for (let more = 30; more > 0; more -= named("reset").length >= resets ? 1 : 0) {
      for (const agent of agents) {
        const judged = agent.judge("read", { path: `${written.length}.md` });
        written.push(judged.body.action_id);
        agent.guard.finish(judged, { text: "", failed: false });
      }
      await setTimeout(4);
    }
  };
  await writeUntil(0);
  removeDatabase(server.folder.index);
  await writeUntil(1);
  rmSync(server.folder.index);
  writeFileSync(server.folder.index, "This is not a database. ".repeat(500));
  await writeUntil(2);
  await expect.poll(() => named("action.updated").at(-1)?.data.action_id, PATIENT).toBeOneOf(written.slice(-2));
  await expect
    .poll(() => named("action.created").filter(({ data }) => written.slice(-2).includes(data.action_id)))
    .toHaveLength(2);

  // What a dashboard does: on a reset it loads the list up to that point, and then adds what it hears.
  const reset = named("reset").at(-1);
  const held = [];
  for (let before = reset.data.seq + 1; before;) {
    const page = await server.get(`/api/actions?limit=200&before=${before}`);
    held.push(...page.items.map((row) => row.action_id));
    before = page.next;
  }
  const since = events.slice(events.indexOf(reset)).filter(({ event }) => event === "action.created");
  expect(since.length).toBeGreaterThan(50);
  expect([...held, ...since.map(({ data }) => data.action_id)].sort()).toEqual(written.toSorted());

  const created = named("action.created").map(({ data }) => data.action_id);
  expect(new Set(created).size).toBe(created.length);
  const ids = events.filter(({ id }) => id).map(({ id }) => Number(id));
  expect(ids).toEqual([...new Set(ids)].sort((a, b) => a - b));
  expect(named("reset")).toHaveLength(2);
});

test("a reader that never reads has nothing piled up for it, holds nobody up, and is let go when it leaves", async () => {
  const server = await testServer();
  const { notices } = server.services;
  const socket = connect(server.port, "127.0.0.1").pause();
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  socket.write(`GET /api/events HTTP/1.1\r\nhost: localhost\r\nauthorization: ${server.tokens.authorization}\r\n\r\n`);
  await expect.poll(() => notices.listenerCount("notice")).toBe(1);

  let sent = 0;
  const megabyte = { toJSON: () => String(sent++).padEnd(2 ** 20) };
  for (let n = 0; n < 100; n++) await setTimeout(2, server.services.announce("big", megabyte));
  expect(sent).toBeLessThan(30);

  const other = await server.listen();
  testGateway(server.folder).agent.play("read", { path: "a.md" });
  await expect.poll(() => other.named("action"), PATIENT).toHaveLength(2);
  other.stop();
  socket.destroy();
  await expect.poll(() => notices.listenerCount("notice")).toBe(0);
});

test("a reader who saw a passing status hears that it has passed", async () => {
  const { services, listen } = await testServer();
  services.live.store.problems = [{ message: "For a moment." }];
  const { named } = await listen();
  await expect.poll(() => named("status")[0]?.data.problems).toHaveLength(1);
  services.live.store.problems = [];
  await expect.poll(() => named("status").at(-1).data.problems, PATIENT).toEqual([]);
});

test("signing out ends that browser's stream", async () => {
  const server = await testServer();
  const code = signInLink(server.folder, server.port).split("=")[1];
  const { token } = await (await server.post("/api/sign-in", { code })).json();
  const headers = { authorization: `Bearer ${token}` };
  const reader = await server.listen("", headers);
  await server.request("/api/sign-out", { method: "POST", headers });
  testGateway(server.folder).agent.play("read", { path: "private.md" });
  await reader.ended;
  expect(reader.named("action")).toEqual([]);
});
