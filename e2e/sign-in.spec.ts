import { expect, expectAccessible, test } from "./support/fixtures.ts";

test("a link signs one browser in, and the plain address keeps working there", async ({ page, testbed }) => {
  await expect(page).toHaveURL(`${testbed.url}/`);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
  await expectAccessible(page);
});
