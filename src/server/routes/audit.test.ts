import { hash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { parse } from "csv-parse/sync";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkIndex } from "#server/check-index.ts";
import { cli } from "#testing/cli.ts";
import { readLines } from "#testing/journal.ts";
import { testGateway } from "#testing/record.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { testServer } from "#testing/server.ts";

async function setUp() {
  const server = await testServer();
  const { agent, live } = testGateway(server.folder);
  agent.say("Go on").play("read", { path: "发票.md" }, "合计");
  agent.play("read", { path: "~/.ssh/id_rsa" });
  agent.play("exec", { command: "rm -rf ~" });
  const download = async (query) =>
    Buffer.from(await (await server.request(`/api/audit/export?${query}`)).arrayBuffer()).toString();
  const home = scratchFolder();
  const command = (...args) => cli({ HOME: home, OPENCLAW_GUARD_HOME: server.folder.root }, args);
  return { ...server, agent, live, download, home, command };
}

test("the audit list pages through actions and other records, each with its line and the hash that follows", async () => {
  const { get } = await setUp();
  const rows = [];
  for (let page = { next: "" }; page.next !== undefined; rows.push(...page.items)) {
    page = await get(`/api/audit/records?limit=2&before=${page.next}`);
  }
  expect(rows.map(({ type }) => type).join(" ")).toBe("decision decision decision policy start policy start");
  for (const row of rows.slice(0, 5)) expect(row.hash).toBe(hash("sha256", row.line));
  expect((await get("/api/audit/records?verdict=block")).items).toMatchObject([{ action: { status: "blocked" } }]);

  const [{ stream, seq, line }] = rows;
  expect(await get(`/api/audit/lines?stream=${stream}&from=${seq}&limit=1`)).toEqual({ lines: [line] });
  await expect
    .poll(() => get("/api/audit/status"))
    .toMatchObject({ integrity: { ok: true }, size: { index: expect.any(Number) } });
});

describe("export", () => {
  test("JSONL is the journal's exact lines: all of them, or those of the actions that pass", async () => {
    const { download, folder } = await setUp();
    const whole = await download("format=jsonl");
    const lines = readLines(folder.journal);
    expect(whole).toBe(lines.map(({ text }) => `${text}\n`).join(""));
    const asked = lines.find(({ body }) => body.decision?.action === "ask").body.action_id;
    const own = lines.filter(({ type, body }) => body.action_id === asked && type !== "intake");
    expect(await download("format=jsonl&verdict=ask")).toBe(own.map(({ text }) => `${text}\n`).join(""));
  });

  test("JSON holds each action once with its record, however many or few", async () => {
    const { download, agent } = await setUp();
    for (let n = 0; n < 450; n++) agent.judge("read", { path: `${n}.md` });
    const { items } = JSON.parse(await download(""));
    expect(new Set(items.map((item) => item.action_id)).size).toBe(453);
    expect(items.at(-1)).toMatchObject({
      record: { call: { params: { path: "发票.md" } } },
      outcome: { excerpt: "合计" },
    });
    expect(JSON.parse(await download("q=nothing-like-it"))).toMatchObject({
      filter: { q: "nothing-like-it" },
      items: [],
    });
  });

  test.each([3, 700])("an export of %i actions that loses a record fails, and never looks whole", async (count) => {
    const { download, agent, folder, services } = await setUp();
    for (let n = 3; n < count; n++) agent.judge("read", { path: `${n}.md` });
    await services.follower.caughtUp(services.closing);
    const { file } = readLines(folder.journal).find(({ type }) => type === "decision");
    writeFileSync(file, readFileSync(file, "utf8").replace("发票", "收据"));
    const quiet = vi.spyOn(console, "error").mockReturnValue();
    onTestFinished(() => quiet.mockRestore());
    await expect(download("format=csv")).rejects.toThrow();
  });

  test("CSV opens as UTF-8, and its cells stay text", async () => {
    const { download, agent } = await setUp();
    const results = ["=1+1", " @SUM(A1)", "\t-2", "＝1", "00441632960001", "1/2", 'a,"b"\r\nc\u202e'];
    for (const result of results) agent.play("read", { path: "a.md" }, result);
    const text = await download("format=csv");
    expect(text[0]).toBe("\ufeff");
    const rows = parse(text, { bom: true, columns: true }).reverse();
    expect(rows[0]).toMatchObject({ verdict: "allow", arguments: '{"path":"发票.md"}', result: "合计" });
    expect(rows.slice(3).map((row) => row.result)).toEqual([
      ...results.slice(0, -1).map((result) => `'${result}`),
      'a,"b"\\u{d}\nc\\u{202e}',
    ]);
  });

  test("the command writes private files beside a running server or without one, and the whole journal verifies", async () => {
    const { command, download, home, close, live } = await setUp();
    expect((await command("export-audit", "-o", "asks.CSV", "--verdict", "ask")).stdout).toContain("Wrote 1 action to");
    expect(readFileSync(join(home, "asks.CSV"), "utf8")).toBe(await download("format=csv&verdict=ask"));
    expect(statSync(join(home, "asks.CSV")).mode & 0o777).toBe(0o600);
    await close();
    live.stop("test");
    const found = await command(
      "export-audit",
      "-o",
      "found.json",
      "--search",
      "发票",
      "--from",
      "2020-01-01",
      "--json",
    );
    expect(JSON.parse(found.stdout)).toMatchObject({ actions: 1 });
    await command("export-audit", "-o", "all.jsonl");
    expect(await command("verify-audit", "all.jsonl")).toMatchObject({ code: 0 });
    expect(readdirSync(home).sort()).toEqual(["all.jsonl", "all.jsonl.heads", "asks.CSV", "found.json"]);
  });

  test("the command refuses an output that it cannot or must not write", async () => {
    const { command, folder } = await setUp();
    const outputs = {
      "a.xlsx": ".json, .jsonl or .csv",
      "no/a.csv": "no folder",
      [folder.state]: "belongs to the guard",
    };
    for (const [output, words] of Object.entries(outputs)) {
      expect(await command("export-audit", "-o", output)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(words),
      });
    }
  });
});

test("after a prune, its actions are gone from lists, totals, search and the index's file", async () => {
  const { get, folder, command, services } = await setUp();
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2020, 0, 1) });
  onTestFinished(() => void vi.useRealTimers());
  const old = testGateway(folder);
  old.agent.say("An old secret plan", { session: "old" }).play("read", { path: "ancient.md" });
  old.live.stop("test");
  vi.useRealTimers();
  await expect.poll(async () => (await get("/api/actions?q=ancient")).items).toHaveLength(1);

  expect(await command("prune", "--before", "2021-01-01")).toMatchObject({ code: 0 });
  await services.follower.caughtUp(services.closing);
  expect((await get("/api/actions?q=ancient")).items).toEqual([]);
  expect(await get("/api/summary")).toMatchObject({ counts: { total: 3 } });
  for (const suffix of ["", "-wal"]) expect(readFileSync(folder.index + suffix).includes("old secret")).toBe(false);
});

describe("checkIndex", () => {
  test.each([
    ["SELECT 1", "verified"],
    ["UPDATE kinds SET verdict = 'allow', status = 'executed' WHERE verdict = 'block'", "invalid"],
    ["UPDATE kinds SET resolution = 'allow-always' WHERE resolution = 'allow-once'", "invalid"],
    ["DELETE FROM actions WHERE seq = (SELECT max(seq) FROM actions)", "invalid"],
    ["DELETE FROM lines WHERE seq = (SELECT min(seq) FROM actions)", "invalid"],
    ["DELETE FROM lines WHERE seq = (SELECT max(seq) FROM lines)", "invalid"],
    ["UPDATE actions SET at = at + 1", "invalid"],
    ["DROP TABLE actions", "unreadable"],
  ])("%s leaves it %s", async (sql, state) => {
    const { folder, services, close } = await setUp();
    await services.follower.caughtUp(services.closing);
    await close();
    using database = new DatabaseSync(folder.index);
    database.exec(sql);
    expect((await checkIndex(folder)).state).toBe(state);
  });

  test("a file that is no database is unreadable", async () => {
    const { folder, close } = await setUp();
    await close();
    writeFileSync(folder.index, "not a database ".repeat(100));
    expect(await checkIndex(folder)).toMatchObject({
      state: "unreadable",
      detail: expect.stringContaining("not a database"),
    });
  });
});
