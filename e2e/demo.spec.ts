import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { freePort, serve, stop } from "./support/testbed.ts";

test("the demo needs no sign-in, fills every page and is labelled on each", async ({ page }) => {
  using home = mkdtempDisposableSync(join(tmpdir(), "guard-e2e-"));
  const port = await freePort();
  const demo = await serve("demo", port, home.path);
  try {
    await page.goto(`http://localhost:${port}`);
    await expect(page.getByRole("timer").first()).toBeVisible();
    for (const link of await page.getByRole("navigation", { name: "Pages" }).getByRole("link").all()) {
      await link.click();
      await page.getByRole("heading", { level: 1 }).waitFor();
      await expect(page.getByText("Loading…")).toHaveCount(0);
      await expect(page.getByRole("main")).not.toContainText(/This could not be|No chain is in|No tool call has/);
      await expect(page.getByRole("complementary", { name: "Notices" })).toContainText(/Demo\..* run/);
    }
  } finally {
    await stop(demo);
  }
});
