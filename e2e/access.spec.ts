import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const SAMPLE = readFileSync(new URL("../examples/sample-openclaw.json5", import.meta.url), "utf8");

test("a stranger's path to a host shell stands out until it is closed", async ({ page, testbed }) => {
  const file = join(testbed.home, ".openclaw/openclaw.json");
  writeFileSync(file, SAMPLE);
  await page.goto("/access");
  await expect(page.getByText("Paths from strangers to a shell on the host: 1.")).toBeVisible();
  await expect(page.getByRole("region", { name: "discord / default" })).toContainText(
    /Every member.*team.*main.*Host shell, no approval/,
  );
  await expect(page.getByRole("region", { name: "Try a sender" })).toContainText("No OpenClaw was found");
  await expectAccessible(page);

  writeFileSync(file, SAMPLE.replace(/peer: \{.*?\}/, 'guildId: "810000000000000001"'));
  await expect(page.getByText("No chat leads a stranger")).toBeVisible({ timeout: 20_000 });
});

test("a config that cannot be read is never shown as safe", async ({ page, testbed }) => {
  writeFileSync(join(testbed.home, ".openclaw/openclaw.json"), "{\n channels: {,} }");
  await page.goto("/access");
  await expect(page.getByText(/openclaw\.json:2 · This is not JSON5/)).toBeVisible();
  await expect(page.getByText("No chat leads a stranger")).toBeHidden();
});
