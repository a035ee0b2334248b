import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

test("a new user stops the asks about their MCP tool, with no restart", async ({ page, host, testbed }) => {
  const turn = host.say("Find Kim in the CRM.");
  const verdictOn = async (tool: string) => (await turn.call(tool, { name: "Kim" }, { answer: "allow-once" })).verdict;
  expect(await verdictOn("crm__find_contact")).toBe("ask");

  await page.goto("/actions");
  await page
    .getByRole("link", { name: /crm__find_contact/ })
    .first()
    .click();
  await page
    .getByRole("region", { name: "If this was wrong" })
    .getByRole("link", { name: "Try it on the record" })
    .click();
  await expect(page.getByRole("table", { name: "Newly allowed" })).toContainText("crm__find_contact");
  await expectAccessible(page);
  expect(readdirSync(testbed.folder.packs)).toEqual([]);

  await expect(page.getByRole("region", { name: "Pack" })).toContainText(testbed.folder.packs);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  await download.saveAs(join(testbed.folder.packs, download.suggestedFilename()));
  await expect.poll(() => verdictOn("crm__find_contact"), { timeout: 15_000 }).toBe("allow");
  expect(await verdictOn("crm__delete_contact")).toBe("ask");
});

test("a pasted pack shows its faults, judges a trial call, and survives a reload", async ({ page }) => {
  await page.goto("/replay");
  const pack = page.getByLabel("Pack to try");
  await pack.fill("tools:\n  crm__find:\n    does: { op: record.raed }");
  await page.getByRole("button", { name: "Replay the record" }).click();
  await expect(page.getByRole("region", { name: "Pack" }).getByRole("alert")).toHaveText(
    'Line 3: Unknown operation "record.raed". Did you mean "record.read"?',
  );

  await pack.fill("tools:\n  crm__find:\n    does: { op: record.read }");
  await pack.press("Control+Enter");
  await expect(page.getByText("The record holds no calls yet")).toBeVisible();
  await page.reload();
  await expect(pack).toHaveValue(/record\.read/);

  await page.getByLabel("Tool", { exact: true }).fill("crm__find");
  await page.getByRole("button", { name: "Judge this call" }).click();
  await expect(page.getByRole("region", { name: "Trial call" }).getByRole("status")).toHaveText(
    /Now\s*Ask.*With the pack\s*Allow/,
  );
  await expectAccessible(page);
});

test("markup in a changed call stays text", async ({ page, host }) => {
  const tool = "<img src=x onerror=alert(1)>";
  await host.say("Go.").call(tool, {}, { answer: "deny" });
  await page.goto(`/replay?pack=${encodeURIComponent("exceptions: [{ id: all, when: {} }]")}`);
  await expect(page.getByRole("table", { name: "Newly allowed" }).getByRole("link")).toHaveText(tool);
});
