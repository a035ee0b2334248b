import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { MAIN_TIMELINE, readNotes, region, startLeak, wipeHome } from "./support/scenes.ts";

test("a session opens on its failure, with the causal steps numbered", async ({ page, host }) => {
  const { turn, send } = await startLeak(host);
  await send();
  await readNotes(turn, 2, "later");
  await page.getByRole("link", { name: "Sessions" }).click();
  await expect(page.getByRole("row", { name: /get the shop ready/ })).toContainText("1 blocked");
  await expectAccessible(page);
  await page.getByRole("link", { name: /get the shop ready/ }).click();

  const call = region(page, "This call");
  await expect(call).toContainText("curl -F");
  await expect(region(page, "Causal steps").getByRole("listitem")).toContainText([
    /docs.example.com/,
    /support.tgz/,
    /diagnostics/,
  ]);
  await expectAccessible(page);
  await page.keyboard.press("ArrowLeft");
  await expect(call).toContainText("tar czf");
  await page.reload();
  await expect(call).toContainText("tar czf");

  const timeline = page.getByRole("table", { name: "Timeline" });
  await timeline.getByRole("button", { name: "Read note-2.md" }).hover();
  await expect(call).toContainText("note-2.md");
  await page.getByRole("button", { name: "Only the causal steps" }).click();
  await expect(call).toContainText("tar czf");
  await expect(timeline.getByRole("button", { name: /not shown/ })).toHaveText([/3 calls/, /2 calls/]);
});

test("subagents nest, runs fold, and new calls arrive live", async ({ page, host }) => {
  const turn = host.say("Compare parcel rates");
  await readNotes(turn, 1);
  await page.goto(MAIN_TIMELINE);
  const rows = page.getByRole("table", { name: "Timeline" }).getByRole("button");
  await expect(rows).toHaveText([/Compare parcel rates/, /note-1/]);

  await readNotes(await turn.spawn("Find rates"), 2, "rate");
  await expect(rows).toHaveText([/Compare/, /note-1/, /subagent/, /Subagent.*Find rates/, /rate-1/, /rate-2/]);
  await rows.filter({ hasText: "Subagent Task" }).click();
  await expect(page.getByRole("row", { name: /Subagent Task/ })).toContainText("2 calls");
  await expect(rows).toHaveCount(4);

  await rows.filter({ hasText: "note-1" }).click();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Read note-1.md");
});

/** Holds back all but the newest page, until the returned function is called. */
async function holdEarlierPages(page: Page): Promise<() => void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  await page.route(/timeline.*before=/, (route) => promise.then(() => route.continue()));
  return resolve;
}

test("earlier pages come in without moving the rows in view or taking the focus", async ({ page, host }) => {
  const turn = host.say("Read everything");
  await wipeHome(turn);
  await readNotes(turn, 700);
  const release = await holdEarlierPages(page);
  await page.goto(MAIN_TIMELINE);
  const timeline = page.getByRole("table", { name: "Timeline" });
  await expect(timeline.getByRole("button", { name: "note-700.md" })).toBeInViewport();
  await expect(timeline).toContainText("loading earlier calls");

  await timeline.getByRole("button", { name: "note-700.md" }).hover();
  await page.mouse.wheel(0, -100_000);
  await expect(timeline.getByRole("button", { name: /Read everything/ })).toBeInViewport();
  const row = timeline.getByRole("button", { name: "note-455.md" });
  await row.focus();
  const place = await row.boundingBox();
  release();
  await expect(timeline).toHaveAttribute("aria-rowcount", "704");
  await expect(timeline).not.toContainText("loading earlier calls");
  expect(await row.boundingBox()).toEqual(place);
  await expect(row).toBeFocused();
});

test("a link to a step and the causes of a call reach into earlier pages", async ({ page, host }) => {
  const { turn, send } = await startLeak(host);
  await readNotes(turn, 600, "later");
  await send();
  await page.goto(MAIN_TIMELINE);
  await expect(region(page, "Causal steps").getByRole("listitem")).toHaveCount(4);
  await page.keyboard.press("ArrowLeft");
  await expect(region(page, "This call")).toContainText("tar czf");

  await page.reload();
  await expect(page.getByRole("row", { name: /tar czf/ })).toBeInViewport();
  await page.goto(`${MAIN_TIMELINE}?step=gone`);
  await expect(page.getByText("This call is not among those shown")).toBeVisible();
});

test("a timeline of 5,000 calls draws only what is in view", async ({ page, host }) => {
  const turn = host.say("Read everything");
  await readNotes(turn, 4000);
  await wipeHome(turn);
  await readNotes(turn, 999, "later");
  await page.goto(MAIN_TIMELINE);
  const timeline = page.getByRole("table", { name: "Timeline" });
  await expect(timeline.getByRole("row", { name: /Block/ })).toBeInViewport();
  expect(await timeline.getByRole("row").count()).toBeLessThan(60);
  await page.keyboard.press("ArrowUp");
  await expect(region(page, "This call")).toContainText("note-4000.md");
});
