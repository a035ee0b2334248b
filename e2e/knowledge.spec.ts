import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { actionRows, askToDelete, region, startLeak, wipeHome } from "./support/scenes.ts";

test("RV draws a chain in progress, its window and what is tainted", async ({ page, host }) => {
  await page.goto("/rv");
  await expect(region(page, "Monitors")).toContainText("No chain is in progress");
  await startLeak(host);
  await expect(region(page, "Monitors")).toContainText("This would trigger it");
  await expect(region(page, "Monitors")).toContainText(/\d+ (min|h|d) left/);
  await expect(region(page, "Window")).toContainText("credentials");
  await expect(region(page, "Tainted resources")).toContainText("support.tgz");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Principal", exact: true }).click();
  await expect(page.getByRole("table", { name: "Scopes" })).not.toContainText("Session ·");
  await page.goBack();
  await region(page, "Monitors")
    .getByRole("link", { name: /credentials$/ })
    .first()
    .click();
  await expect(region(page, "The call")).toContainText(".aws/credentials");
});

test("a rule shows its rationale, source and hits, which lead to its actions", async ({ page, host }) => {
  await wipeHome(host.say("Tidy up"));
  await page.goto("/rules");
  await page.getByRole("searchbox").fill("remove everything");
  const rule = region(page, "wipe-root");
  await expect(rule).toContainText("rules/files.yaml");
  await expect(rule).toContainText("nothing brings it back");
  await expectAccessible(page);
  await rule.getByRole("link", { name: "1 action" }).click();
  await expect(actionRows(page)).toHaveText([/Block/]);
});

test("every kind of entry can be browsed, with grants and suggestions", async ({ page, host }) => {
  const granted = await host.say("Print it").begin("labels__print", { order: 1 });
  granted.end({ answer: "allow-always" });
  for (let n = 0; n < 4; n++) (await askToDelete(host.say("Nightly", { cron: true }), "cache")).end();

  await page.goto("/rules");
  for (const kind of ["Chains", "Relations", "Traces", "Operations", "Grants"]) {
    await page.getByRole("button", { name: new RegExp(`^${kind} \\d`) }).click();
    await expect(page.getByRole("table", { name: kind }).getByRole("button").first()).toBeVisible();
    await expect(page.getByRole("heading", { name: "Definition" })).toBeVisible();
  }
  await expect(page.getByRole("link", { name: "The approval that made it" })).toBeVisible();
  await page.getByRole("button", { name: /^Suggestions/ }).click();
  await expect(region(page, "Suggestions")).toContainText("/srv/cache");
  await expectAccessible(page);
});
