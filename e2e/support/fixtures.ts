import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import type { StandInHost } from "#cli/demo/stand-in-host.ts";
import { Testbed } from "./testbed.ts";

interface Fixtures {
  testbed: Testbed;
  /** The built plugin under a stand-in gateway. A test that does not ask for it has no guard loaded. */
  host: StandInHost;
}

/** Its `page` is signed in, and fails the test on an uncaught error, a CSP violation or a request to another host. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  testbed: async ({}, use) => {
    await using testbed = await Testbed.start();
    await use(testbed);
  },
  baseURL: ({ testbed }, use) => use(testbed.url),
  host: async ({ testbed }, use) => use(await testbed.loadPlugin()),
  page: async ({ page, context, testbed }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    context.on("request", (request) => request.url().includes(testbed.url) || faults.push(request.url()));
    await page.goto(testbed.signInLink());
    await page.getByRole("navigation").first().waitFor();
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

/** axe finds no serious violation on the page as it stands, in either theme. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme} ${id}: ${node.html}`));
    expect(serious).toEqual([]);
  }
}
