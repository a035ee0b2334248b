import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { sarifErrors, textOfPdf } from "#testing/reports.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const SAMPLE = new URL("../examples/sample-openclaw.json5", import.meta.url);
const WORST = "Every member of a group can command an agent";

test.beforeEach(({ testbed }) => copyFileSync(SAMPLE, join(testbed.home, ".openclaw/openclaw.json")));

test("the page opens on the worst finding, and follows a change of config", async ({ page, testbed }) => {
  await page.goto("/baseline");
  const findings = page.getByRole("region", { name: "Findings" });
  await expect(findings.getByRole("listitem").first()).toContainText(WORST);
  await expect(findings.getByText(/set channels\.discord\.groupPolicy/)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: /Skill and model allowlists/ }).click();
  await expect(findings.getByRole("listitem")).toHaveText([/An agent may load any skill/]);

  const config = readFileSync(SAMPLE, "utf8").replace('name: "Assistant"', "skills: []");
  writeFileSync(join(testbed.home, ".openclaw/openclaw.json"), config);
  await expect(page.getByText("0 new, 1 fixed")).toBeVisible({ timeout: 20_000 });
  await expect(findings).toContainText("No risks were found");
  await page.getByRole("button", { name: "Scan now" }).click();
  await expect(page.getByText("0 new, 0 fixed")).toBeVisible();
});

for (const [locale, title] of [
  ["en-US", WORST],
  ["zh-CN", "群内任何成员都能指挥智能体"],
] as const) {
  test.describe(locale, () => {
    test.use({ locale });

    test("each report downloads and opens", async ({ page, browser }, info) => {
      await page.goto("/baseline");
      const download = async (format: string): Promise<string> => {
        const started = page.waitForEvent("download");
        await page.getByRole("button", { name: format, exact: true }).click();
        const file = info.outputPath((await started).suggestedFilename());
        await (await started).saveAs(file);
        return file;
      };
      expect(JSON.parse(readFileSync(await download("JSON"), "utf8")).findings[0].title).toBe(title);
      expect(await textOfPdf(readFileSync(await download("PDF")))).toContain(title);

      const sarif = JSON.parse(readFileSync(await download("SARIF"), "utf8"));
      expect(sarifErrors(sarif)).toEqual([]);
      expect(sarif.runs[0].results[0].message.text).toContain(title);

      await using offline = await browser.newContext({ offline: true });
      const reader = await offline.newPage();
      await reader.goto(pathToFileURL(await download("HTML")).href);
      await expect(reader.getByRole("heading", { name: title })).toBeVisible();
      await expectAccessible(reader);
    });
  });
}
