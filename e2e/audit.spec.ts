import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { StandInHost } from "#cli/demo/stand-in-host.ts";
import { SELF } from "#cli/self.ts";
import { headText, writeHead } from "#journal/heads.ts";
import { follow } from "#journal/reader.ts";
import { Signer } from "#journal/signing.ts";
import { Verifier } from "#journal/verifier.ts";
import { readLines, relink, rewrite } from "#testing/journal.ts";
import { PLANTED } from "#testing/planted-secrets.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import type { Testbed } from "./support/testbed.ts";

const rows = (page: Page) => page.getByRole("table", { name: "Records" }).locator("tbody tr");
const integrity = (page: Page) => page.getByRole("region", { name: "Integrity" });

async function readNotes(host: StandInHost, count: number): Promise<void> {
  const turn = host.say("Read my notes");
  for (let n = 1; n <= count; n++) await turn.call("read", { path: `notes/day-${n}.md` }, { result: "fine" });
}

function run(testbed: Testbed, ...args: string[]): string {
  return execFileSync(process.execPath, [SELF.cli, ...args], { env: { HOME: testbed.home }, encoding: "utf8" });
}

/** Everything in this origin's IndexedDB, as text. */
function stored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const values = [];
    for (const { name = "" } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        values.push(await done(database.transaction(store).objectStore(store).getAll()));
      }
      database.close();
    }
    return JSON.stringify(values);
  });
}

/** The plugin's lines, once its stream is closed. */
function pluginLines(testbed: Testbed, host: StandInHost) {
  host.stop();
  const lines = readLines(testbed.folder.journal);
  return lines.filter(({ stream }) => stream === lines.find(({ type }) => type === "decision").stream);
}

test("lists, pages and searches the record, and shows a record's exact line", async ({ page, host, testbed }) => {
  await host.say("看看").call("read", { path: "文档/季度报告.md" });
  await readNotes(host, 60);
  await page.goto("/audit");
  await expect(integrity(page)).toContainText("No damage");
  await expect(integrity(page)).toContainText(/\d+ verified.*Size on disk[\d.]+ kB journal/);
  await expect(rows(page)).toHaveCount(50);

  await page.getByRole("button", { name: "Older" }).click();
  await expect(rows(page).filter({ hasText: "The plugin started" })).toHaveCount(1);
  await page.getByRole("searchbox").fill("es/day-57");
  await expect(rows(page)).toHaveText([/day-57\.md/]);
  await page.getByRole("searchbox").fill("报告");
  await expect(rows(page)).toHaveText([/季度报告/]);

  await rows(page).getByRole("button", { name: "The next record holds this hash" }).click();
  const { text } = readLines(testbed.folder.journal).find((line) => line.type === "decision");
  await expect(page.getByRole("dialog")).toContainText(hash("sha256", text));
  await expect(page.getByRole("dialog").locator("pre")).toHaveText(text);
});

test("with the server stopped it opens on the cached pages, marked as such", async ({
  page,
  host,
  testbed,
  context,
}) => {
  await readNotes(host, 60);
  await page.goto("/audit");
  await page.getByRole("button", { name: "Older" }).click();
  await expect.poll(() => stored(page)).toContain("day-1.md");
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await testbed.stopServer();

  const later = await context.newPage();
  await page.close();
  await (await context.newCDPSession(later)).send("Network.clearBrowserCache");
  await later.goto("/audit");
  await expect(later.getByText(/Cached copy from/)).toBeVisible();
  await expect(rows(later).filter({ hasText: "day-60.md" })).toHaveCount(1);
  await later.getByRole("button", { name: "Older" }).click();
  await expect(rows(later).filter({ hasText: "day-1.md" })).toHaveCount(1);

  await testbed.startServer();
  await expect(later.getByText(/Cached copy from/)).toBeHidden({ timeout: 15_000 });
});

test("an edited record is named, and its row is marked", async ({ page, host, testbed }) => {
  await readNotes(host, 3);
  const lines = pluginLines(testbed, host);
  const at = lines.findIndex(({ text }) => text.includes("day-2.md"));
  rewrite(lines, lines.with(at, { ...lines[at], text: lines[at].text.replace('"micros":', '"micros":1') }));
  await page.goto("/audit");
  await expect(integrity(page)).toContainText(`record ${at + 1}: changed after it was written`);
  await expect(rows(page).filter({ hasText: "The chain is broken here" })).toHaveText([/day-2\.md/]);
  await expectAccessible(page);
});

for (const [deed, forge] of [
  ["rewritten", (lines) => lines.map((line) => ({ ...line, text: line.text.replaceAll("day-2", "day-9") }))],
  ["cut", (lines) => lines.slice(0, -4)],
] as [string, (lines: ReturnType<typeof readLines>) => ReturnType<typeof readLines>][]) {
  test(`the browser says when history was ${deed} with the key`, async ({ page, testbed }) => {
    // The server signs its first scan with a checkpoint. One that came after the plugin's records would say how far
    // they go, and give a cut away without the browser.
    const latest = () => readLines(testbed.folder.journal).slice(-2);
    await expect.poll(latest, { timeout: 45_000 }).toMatchObject([{ type: "scan" }, { type: "checkpoint" }]);
    const host = await testbed.loadPlugin();
    await readNotes(host, 3);
    const lines = pluginLines(testbed, host);
    await page.goto("/audit");
    await expect(integrity(page)).toContainText("Remembers the record from now on");
    await page.reload();
    await expect(integrity(page)).toContainText("Agrees with what it saw");

    const { journal } = testbed.folder;
    const signer = new Signer(journal);
    await testbed.stopServer("SIGKILL");
    const forged = relink(forge(lines), (text) => signer.sign(text.replace(/,"public_key".*/, "}}"), 2));
    rewrite(lines, forged);
    const { public_key, signature, ...head } = JSON.parse(headText(journal, lines[0].stream) ?? "");
    const end = { seq: forged.length, synced: forged.length, hash: hash("sha256", forged.at(-1).text) };
    writeHead(journal, head.stream, signer.sign(JSON.stringify({ ...head, ...end }), 1), false);
    expect((await new Verifier(journal).check()).integrity.ok).toBe(true);

    await testbed.startServer();
    await page.reload();
    await expect(page.getByRole("alert")).toContainText(`history was ${deed}`);
    await page.getByRole("button", { name: "Trust it as it is now" }).click();
    await expect(integrity(page)).toContainText("No damage");
  });
}

test("the cache follows pruning, which the witness accepts", async ({ page, host, testbed }) => {
  await readNotes(host, 3);
  host.stop();
  await page.goto("/audit?q=day-2");
  await expect(integrity(page)).toContainText("Remembers the record");
  await expect.poll(() => stored(page)).toContain("day-2.md");
  await page.goto("/rules");
  expect(run(testbed, "prune", "--before", "2999-01-01")).toContain("left a signed note");
  await page.goto("/audit");
  await expect(integrity(page)).toContainText(/\d+ pruned.*Agrees with what it saw/);
  await expect.poll(() => stored(page)).not.toContain("day-2.md");
});

test("the cache belongs to one journal, is bounded, and is cleared on sign-out", async ({ page, host, testbed }) => {
  await readNotes(host, 1);
  host.stop();
  await page.goto("/audit?q=day-1");
  await expect.poll(() => stored(page)).toContain("day-1.md");
  await expect(integrity(page)).toContainText("Remembers the record");
  await testbed.stopServer();
  rmSync(testbed.folder.journal, { recursive: true });
  await testbed.startServer();
  await page.goto("/audit");
  await expect(page.getByRole("alert")).toContainText("another journal");
  await expect.poll(() => stored(page)).not.toContain("day-1.md");

  for (let n = 0; n < 65; n++) {
    await page.evaluate((url) => history.pushState(null, "", url), `/audit?q=word${n}x`);
    await expect.poll(() => stored(page), { intervals: [10] }).toContain(`word${n}x`);
  }
  expect(JSON.parse(await stored(page))[0]).toHaveLength(60);

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect.poll(() => stored(page)).toBe("[]");
});

test("it works where storage is refused", async ({ page, host, testbed }) => {
  // The server's first scan would otherwise race the call for the newest row.
  await expect.poll(() => follow(testbed.folder.journal, {}).some(({ record }) => record?.type === "scan")).toBe(true);
  await readNotes(host, 1);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Refused", "SecurityError");
    };
    Object.defineProperty(window, "indexedDB", { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  });
  await page.goto("/audit");
  await expect(rows(page).first()).toContainText("day-1.md");
  await expect(integrity(page)).toContainText("No damage");
});

test("exports take the filter and verify, and neither they nor IndexedDB hold a secret", async ({
  page,
  host,
  testbed,
}) => {
  for (const { text } of PLANTED)
    await host.say(text).call("write", { path: "a.txt", content: text }, { result: text });
  await readNotes(host, 2);
  const download = async (format: string): Promise<string> => {
    const started = page.waitForEvent("download");
    await page.getByRole("button", { name: `Export ${format}`, exact: true }).click();
    return (await started).path();
  };

  await page.goto("/audit?q=day-2");
  expect(
    readFileSync(await download("CSV"), "utf8")
      .trim()
      .split("\n"),
  ).toEqual([expect.any(String), expect.stringContaining("day-2.md")]);
  await page.goto("/audit");
  // The planted calls fill more than one page, and only what is shown is cached.
  await page.getByRole("button", { name: "Older" }).click();
  await expect.poll(async () => (await stored(page)).split('\\"content\\":').length).toBeGreaterThan(PLANTED.length);
  const whole = await download("JSONL");
  expect(JSON.parse(run(testbed, "verify-audit", whole, "--json")).ok).toBe(true);
  const everything = (await stored(page)) + readFileSync(whole, "utf8") + readFileSync(await download("JSON"), "utf8");
  expect(PLANTED.filter(({ secret }) => everything.includes(secret))).toEqual([]);
});
