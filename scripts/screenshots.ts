// Takes the pictures in docs/images/ from the demo. Run `npm run build` first.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import type { Reads } from "#model/api.ts";
import { PRODUCT } from "#model/product.ts";
import { launchOptions } from "../e2e/support/chromium.ts";
import { freePort, serve, stop } from "../e2e/support/testbed.ts";

await using cleanup = new AsyncDisposableStack();
const home = cleanup.use(mkdtempDisposableSync(join(tmpdir(), "guard-screenshots-")));
const port = await freePort();
cleanup.adopt(await serve("demo", port, home.path), stop);
const browser = cleanup.use(await chromium.launch(launchOptions));
const baseURL = `http://localhost:${port}`;

const { items }: Reads["/api/actions"] = await (await fetch(`${baseURL}/api/actions?verdict=block`)).json();
const leak = items.findLast(({ links }) => links?.length);
if (!leak) throw new Error("The demo has no blocked chain to show.");

const SHOTS = [
  { name: "overview", path: "/", height: 960, colorScheme: "light" },
  { name: "why", path: `/actions/${leak.action_id}`, height: 890, colorScheme: "light" },
  { name: "timeline", path: `/sessions/${encodeURIComponent(leak.session)}`, height: 800, colorScheme: "dark" },
] as const;

for (const { name, path, height, colorScheme } of SHOTS) {
  const page = await browser.newPage({
    baseURL,
    colorScheme,
    viewport: { width: 1280, height },
    serviceWorkers: "block",
  });
  // The demo's banner names the command as it runs from this clone; a picture shows it as installed.
  await page.route("/api/health", async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), command: PRODUCT } });
  });
  await page.goto(path);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await expect(page.getByText("Loading…")).toHaveCount(0, { timeout: 30_000 });
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(import.meta.dirname, `../docs/images/${name}.png`) });
  console.log(`docs/images/${name}.png`);
}
