import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { actionRows, askToDelete, readNotes, region, wipeHome } from "./support/scenes.ts";

test("an idle overview changes nothing from one second to the next, yet its times move on", async ({ page, host }) => {
  await wipeHome(host.say("Tidy up"));
  await page.clock.install();
  await page.goto("/");
  const record = region(page, "The record");
  await expect(record).toContainText("under a minute ago");
  await page.clock.runFor(5000);
  await expect(record).toContainText("under a minute ago");
  await page.clock.fastForward("03:10");
  await expect(record).toContainText("3 min. ago");
});

test("an empty record does not pass for safety, and the banner follows the plugin", async ({ page, testbed }) => {
  const notices = page.getByRole("complementary", { name: "Notices" });
  await expect(notices).toContainText("The guard is not loaded in a running gateway");
  await expect(page.getByText("This is not a sign of safety")).toBeVisible();
  await expectAccessible(page);

  const host = await testbed.loadPlugin();
  await expect(page.getByRole("status", { name: "Guard" })).toHaveText("Guard on");
  await expect(notices).toBeEmpty();
  host.stop();
  await expect(page.getByRole("status", { name: "Guard" })).toHaveText("Not guarded");
});

test("an approval shows with a countdown and where to answer, and offers no way to answer", async ({ page, host }) => {
  const call = await askToDelete(host.say("Tidy up", { channel: "telegram" }), "archive");
  const waiting = region(page, "Waiting for you");
  await expect(waiting).toContainText("/srv/archive");
  await expect(waiting).toContainText("telegram");
  await expect(waiting).toContainText("openclaw approvals pending");
  await expect(waiting.getByRole("link", { name: /Control UI/ })).toHaveAttribute("href", /:18789/);
  await expect(page).toHaveTitle("(1) Overview · openclaw-guard");
  await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", "/icon-waiting.svg");
  await expect(page.getByRole("button", { name: /approve|allow|deny|reject/i })).toHaveCount(0);
  await expect(waiting.getByRole("timer")).not.toHaveText(await waiting.getByRole("timer").innerText());
  await expectAccessible(page);

  call.end({ answer: "deny" });
  await expect(waiting).toContainText("Nothing waits for you");
  await expect(page).toHaveTitle("Overview · openclaw-guard");
  await expect(region(page, "Latest asks and blocks")).toContainText("Denied");
});

test("a desktop notification opens and closes with its approval, once turned on", async ({ page, context, host }) => {
  await context.grantPermissions(["notifications"]);
  await page.addInitScript(() => {
    const open = new Set();
    Object.assign(window, { openNotifications: open });
    window.Notification = class extends Notification {
      constructor(title, options) {
        super(title, options);
        open.add(this);
      }
      close() {
        open.delete(this);
      }
    };
  });
  const bodies = () => page.evaluate("[...openNotifications].map(({ body }) => body)");
  await page.goto("/settings");
  const call = await askToDelete(host.say("Tidy up"), "archive");
  await expect(page).toHaveTitle(/^\(1\)/);
  expect(await bodies()).toEqual([]);
  await page.getByRole("checkbox", { name: /Notify me/ }).check();
  await expect.poll(bodies).toEqual([expect.stringContaining("/srv/archive")]);
  call.end();
  await expect.poll(bodies).toEqual([]);
});

test("counts, rules and the charts lead to their actions", async ({ page, host }) => {
  const turn = host.say("Tidy up");
  await readNotes(turn, 3);
  await wipeHome(turn);
  await askToDelete(host.say("Nightly", { cron: true }), "backups");

  await expect(region(page, "Nobody could be asked")).toContainText("/srv/backups");
  await expect(region(page, "The record")).toContainText("No sign of tampering");
  await expect(region(page, "Last scan")).toContainText("hardening steps done");
  await page.getByRole("link", { name: "3 Allowed" }).click();
  await expect(actionRows(page)).toHaveCount(3);
  await page.goBack();
  await region(page, "Rules that interrupt most").getByRole("link", { name: "wipe-root" }).click();
  await expect(actionRows(page)).toHaveText([/Block/]);
  await page.goBack();

  const drag = async (from, to) => {
    const box = await page.getByRole("img", { name: "Verdicts" }).locator(".u-over").boundingBox();
    await page.mouse.move(box.x + box.width * from, box.y + 20);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width * to, box.y + 20, { steps: 5 });
    await page.mouse.up();
    await expect(page).toHaveURL(/\/actions\?from=\d+&to=\d+/);
  };
  await drag(0.5, 0.9995);
  await expect(actionRows(page)).toHaveCount(5);
  await page.goBack();
  await drag(0.1, 0.3);
  await expect(page.getByText("No action matches these filters")).toBeVisible();
});

test("the observe profile and a broken pack show on every page", async ({ page, testbed }) => {
  writeFileSync(testbed.folder.settings, "profile: observe\n");
  await wipeHome((await testbed.loadPlugin()).say("Tidy up"));
  writeFileSync(join(testbed.folder.packs, "broken.yaml"), "rules: [");
  for (const path of ["/", "/rules", "/settings", "/actions"]) {
    await page.goto(path);
    await expect(page.getByRole("complementary", { name: "Notices" })).toContainText(/Observe profile.*broken\.yaml/);
  }
  await expect(actionRows(page)).toHaveText([/Would block/]);
  await page.goto("/settings");
  await expect(region(page, "Effective settings")).toContainText(/profile\s*observe/);
});

test("under the observe profile, the totals lead to what would have been blocked", async ({ page, testbed }) => {
  writeFileSync(testbed.folder.settings, "profile: observe\n");
  const turn = (await testbed.loadPlugin()).say("Tidy up");
  await turn.call("read", { path: "notes.md" });
  await wipeHome(turn);
  await region(page, "Totals").getByRole("link", { name: "1 Would block" }).click();
  await expect(actionRows(page)).toHaveText([/Would block/]);
});
