import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { askToDelete } from "./support/scenes.ts";

const SIGN_IN = { name: "Sign in to openclaw-guard" };

test("a link signs one browser in, once", async ({ page, browser, testbed }) => {
  await expect(page).toHaveURL(`${testbed.url}/`);
  await page.reload();
  await expect(page.getByRole("region", { name: "Totals" })).toContainText("Balanced profile");

  const link = testbed.signInLink();
  await using first = await browser.newContext();
  const invited = await first.newPage();
  await invited.goto(testbed.url);
  await expect(invited.getByRole("heading", SIGN_IN)).toBeVisible();
  await expect(invited.getByText(/ open$/)).toBeVisible();
  await expectAccessible(invited);
  await invited.goto(link);
  await expect(invited.getByRole("region", { name: "Totals" })).toContainText("Balanced profile");

  await using second = await browser.newContext();
  const late = await second.newPage();
  await late.goto(link);
  await expect(late.getByText("That link was already used")).toBeVisible();
});

test("signing out ends every tab's view of the record", async ({ page, context, host }) => {
  await askToDelete(host.say("Tidy up"), "old");
  const other = await context.newPage();
  await other.goto("/");
  await expect(other).toHaveTitle(/^\(1\)/);

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  for (const tab of [page, other]) await expect(tab.getByRole("heading", SIGN_IN)).toBeVisible();
  await expect(other).not.toHaveTitle(/^\(1\)/);
  await page.reload();
  await expect(page.getByRole("heading", SIGN_IN)).toBeVisible();
});
