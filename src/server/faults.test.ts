import { once } from "node:events";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { dataFolder } from "#guard/data-folder.ts";
import { SILENCE_MS } from "#guard/heartbeats.ts";
import { lastServerAddress } from "#guard/server-address.ts";
import { segmentsOf } from "#journal/reader.ts";
import { UserError } from "#model/user-error.ts";
import { servingCli } from "#testing/cli.ts";
import { testGateway } from "#testing/record.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { testServer } from "#testing/server.ts";
import { removeDatabase } from "./index/database.ts";

const KEY = { path: "~/.ssh/id_rsa" };
const HOUR = 3_600_000;

/** A server and a gateway on clocks that the test moves. A killed gateway is one that no longer ticks. */
async function onOurClock() {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date", "performance"], now: Date.now() });
  onTestFinished(() => void vi.useRealTimers());
  const server = await testServer();
  const gateway = testGateway(server.folder);
  const tick = ({ services } = server) => {
    services.follower.poll();
    services.monitor.tick();
  };
  const kill = () => vi.spyOn(gateway.live, "tick").mockReturnValue();
  const latest = async ({ get } = server) => (await get("/api/actions")).items[0];
  return { server, ...gateway, tick, kill, latest };
}

test("an ask whose gateway dies ends as gateway_lost, also in a rebuilt index, unless an answer comes after all", async () => {
  const { server, agent, tick, kill, latest } = await onOurClock();
  const { named } = await server.listen();
  const judged = agent.judge("read", KEY);
  vi.advanceTimersByTime(30_000);
  expect(await latest()).toMatchObject({ status: "pending_approval" });

  kill();
  vi.advanceTimersByTime(SILENCE_MS + 2000);
  expect(await latest()).toMatchObject({ status: "rejected", resolution: "gateway_lost" });
  expect(await server.get("/api/summary")).toMatchObject({
    guards: [],
    last_heard: expect.any(Number),
    counts: { pending: 0 },
  });
  await expect.poll(() => named("action.resolved")).toMatchObject([{ data: { resolution: "gateway_lost" } }]);

  vi.advanceTimersByTime(200_000);
  removeDatabase(server.folder.index);
  tick();
  expect(await latest()).toMatchObject({ resolution: "gateway_lost" });
  agent.guard.resolve(judged, "allow-once");
  expect(await latest()).toMatchObject({ status: "approved", resolution: "allow-once" });
});

test("an ask of which a living gateway says nothing times out; a call that ran all the same is shown as run", async () => {
  const { agent, latest } = await onOurClock();
  const judged = agent.judge("read", KEY);
  vi.advanceTimersByTime(119_000);
  expect(await latest()).toMatchObject({ status: "pending_approval" });
  vi.advanceTimersByTime(5000);
  expect(await latest()).toMatchObject({ status: "rejected", resolution: "timeout" });
  agent.guard.finish(judged, { text: "", failed: false });
  expect(await latest()).toMatchObject({ status: "executed" });
});

test.each([24, -24])("a clock that jumps %i hours neither ends an ask early nor keeps it for ever", async (hours) => {
  const { server, agent, latest } = await onOurClock();
  agent.judge("read", KEY);
  vi.advanceTimersByTime(2000);
  vi.setSystemTime(Date.now() + hours * HOUR);
  vi.advanceTimersByTime(1000);
  expect((await server.get("/api/summary")).guards).toHaveLength(1);
  vi.advanceTimersByTime(100_000);
  expect(await latest()).toMatchObject({ status: "pending_approval" });
  vi.advanceTimersByTime(25_000);
  expect(await latest()).toMatchObject({ resolution: "timeout" });
});

test("an ask made over HTTP ends as gateway_lost when its server is killed", async () => {
  const folder = dataFolder(scratchFolder());
  const env = { HOME: scratchFolder(), OPENCLAW_GUARD_HOME: folder.root };
  await using first = await servingCli(env, ["serve", "--port", "0"], /localhost:\d+/);
  const answer = await fetch(`${first.url}/api/hook/before-tool-call`, {
    method: "POST",
    headers: { "x-openclaw-guard-token": readFileSync(folder.hookToken, "utf8") },
    body: JSON.stringify({ toolName: "read", params: KEY }),
  });
  expect(await answer.json()).toMatchObject({ action: "require_approval" });
  await first.stop("SIGKILL");

  const { get } = await testServer({ folder });
  await expect
    .poll(async () => (await get("/api/actions")).items, { timeout: 5000 })
    .toMatchObject([{ resolution: "gateway_lost" }]);
});

test("when the data folder is deleted, the server says so, keeps its tokens, and follows the new record", async () => {
  const { server, agent, latest } = await onOurClock();
  agent.play("read", { path: "before.md" });
  const { journal } = await server.get("/api/summary");
  const token = readFileSync(server.folder.readToken, "utf8");
  const { named } = await server.listen();
  rmSync(server.folder.root, { recursive: true });
  expect((await server.request("/api/actions")).status).toBe(200);

  vi.advanceTimersByTime(4000);
  agent.play("read", { path: "after.md" });
  vi.advanceTimersByTime(1000);
  const summary = await server.get("/api/summary");
  expect(summary).toMatchObject({ counts: { total: 1 }, guards: [{ gateway: true }] });
  expect(summary.journal).not.toBe(journal);
  expect(summary.problems).toContainEqual({
    message: expect.stringContaining("deleted"),
    zh: expect.stringMatching(/记录.*deleted/),
  });
  expect((await latest()).sentence.en).toBe("Read after.md");
  await expect.poll(() => named("reset")).toHaveLength(1);
  expect(readFileSync(server.folder.readToken, "utf8")).toBe(token);
  expect(statSync(server.folder.root).mode & 0o777).toBe(0o700);
  expect(statSync(`${server.folder.index}-wal`).mode & 0o777).toBe(0o600);
});

test("the word of where the server listens comes back after the data folder is deleted", async () => {
  const folder = dataFolder(join(scratchFolder(), "guard"));
  await using server = await servingCli(
    { HOME: scratchFolder(), OPENCLAW_GUARD_HOME: folder.root },
    ["serve", "--port", "0"],
    /localhost:\d+/,
  );
  rmSync(folder.root, { recursive: true, maxRetries: 3 });
  await expect.poll(() => lastServerAddress(folder)?.port, { timeout: 5000 }).toBe(Number(new URL(server.url).port));
});

test("a recorded gap is a problem for a week, after its guard is gone", async () => {
  const { server, live } = await onOurClock();
  live.record({ type: "gap", at: Date.now(), body: { lost: 3, since: Date.now() - 1000, cause: "ENOSPC" } });
  live.stop("test");
  const problems = async () => (await server.get("/api/summary")).problems;
  expect(await problems()).toEqual([
    { message: expect.stringMatching(/^3 .*ENOSPC/), zh: expect.stringMatching(/^有 3 条.*ENOSPC/) },
  ]);
  vi.setSystemTime(Date.now() + 8 * 24 * HOUR);
  expect(await problems()).toEqual([]);
});

test("an index that has no room says so, and catches up once there is", async () => {
  const { server, agent, tick } = await onOurClock();
  const { database } = server.services.index;
  database.exec("PRAGMA max_page_count = 1");
  for (let n = 0; n < 200; n++) agent.judge("read", { path: `${n}.md` });
  expect((await server.get("/api/summary")).problems).toEqual([
    { message: expect.stringContaining("disk is full"), zh: expect.stringMatching(/索引.*disk is full/) },
  ]);
  database.exec("PRAGMA max_page_count = 100000");
  tick();
  expect(await server.get("/api/summary")).toMatchObject({ problems: [], counts: { total: 200 } });
});

test("a line that is changed under the index is noticed when read, and the record is reported as damaged", async () => {
  const { server, agent, live, tick, latest } = await onOurClock();
  agent.play("read", { path: "first.md" });
  live.stop("test");
  await latest();
  for (const file of segmentsOf(server.folder.journal).map((segment) => join(server.folder.journal, segment))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("first.md", "other.md"));
  }
  expect((await latest()).sentence.en).toBe("This record cannot be read.");
  tick();
  expect((await latest()).sentence.en).toBe("Read other.md");
  await expect
    .poll(async () => (await server.get("/api/summary")).problems)
    .toContainEqual({ message: expect.stringContaining("does not verify"), zh: expect.stringContaining("未通过校验") });
});

test("a file that takes the index's name is thrown away, with the log that was meant for the old one", async () => {
  const { server, tick } = await onOurClock();
  const { base } = server.services.index.meta;
  rmSync(server.folder.index);
  writeFileSync(server.folder.index, "This is not a database. ".repeat(500));
  vi.setSystemTime(Date.now() + 1);
  tick();
  expect(server.services.index.meta.base).toBeGreaterThan(base);
});

test("an index that is damaged in the middle is rebuilt after the request that meets the damage", async () => {
  const { server, agent, tick, latest } = await onOurClock();
  agent.play("read", { path: "kept.md" });
  await latest();
  await server.close();
  writeFileSync(server.folder.index, readFileSync(server.folder.index).fill(0xff, 5 * 4096));

  const second = await testServer({ folder: server.folder });
  expect((await second.request("/api/actions")).status).toBeOneOf([200, 503]);
  tick(second);
  expect((await latest(second)).sentence.en).toBe("Read kept.md");
});

const LOOPBACKS = Object.values(networkInterfaces())
  .flat()
  .map(({ address }) => address)
  .filter((address) => ["127.0.0.1", "::1"].includes(address));

test.each(LOOPBACKS)("a port that is busy on %s is one sentence, and nothing is written", async (host) => {
  await using holder = createServer().listen(0, host);
  await once(holder, "listening");
  const { port } = holder.address();
  const folder = dataFolder(join(scratchFolder(), "guard"));
  await expect(testServer({ port, folder })).rejects.toEqual(
    new UserError(`Port ${port} is in use: stop what holds it, or choose another with --port.`),
  );
  expect(existsSync(folder.root)).toBe(false);
});

test("a data folder that cannot be made is one sentence", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  await expect(testServer({ folder: dataFolder(join(file, "guard")) })).rejects.toThrow(/cannot be used \(ENOTDIR\)/);
});
