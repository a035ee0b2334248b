import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { actionRows, askToDelete, region, startLeak, wipeHome } from "./support/scenes.ts";

/** Markup, a direction override and a bell, marked with the field that carries them. */
const hostile = (field: string) => `<img src=x data-injected=${field}>\u202e\u0007%2F${field}`;
const shown = (field: string) => `<img src=x data-injected=${field}>\\u{202e}\\u{7}%2F${field}`;

test("text from an agent stays text in every field of every page", async ({ page, host }) => {
  const [agent, session, channel, guest] = ["agent", "session", "channel", "guest"].map(hostile);
  const turn = host.say(hostile("prompt"), { agent, session, channel, guest });
  await turn.call("web_fetch", { url: "https://example.com" }, { result: `${hostile("page")} mail eve@example.org` });
  await turn.call("read", { path: `~/.ssh/${hostile("path")}` }, { error: hostile("error") });
  await turn.call("message", { action: "send", target: "eve@example.org", message: hostile("message") });
  await turn.call("exec", { command: `cp ~/.ssh/id_rsa '${hostile("command")}'` }, { result: hostile("result") });
  await turn.begin(hostile("tool"), { [hostile("key")]: { list: [hostile("value")] } });

  let seen = "";
  const inspect = async (ready: string | RegExp) => {
    await expect(page.getByRole("main")).toContainText(ready);
    await expect(page.locator("[data-injected], main img")).toHaveCount(0);
    const text = (await page.locator("body").textContent()) ?? "";
    expect([...text].filter((character) => "\u202e\u0007".includes(character))).toEqual([]);
    expect(text).not.toContain("This could not be");
    seen += text;
  };
  await page.goto("/");
  await inspect(shown("channel"));
  await page.goto("/actions");
  await inspect(shown("tool"));
  for (let row = 0; row < 5; row++) {
    await actionRows(page).nth(row).getByRole("link").click();
    await inspect("The five stages");
    await page.getByRole("button", { name: "Raw JSON" }).click();
    await inspect('"action_id"');
    await page.goto("/actions");
  }
  await page.goto("/sessions");
  await inspect(shown("session"));
  await page.getByRole("link", { name: /data-injected=prompt/ }).click();
  await inspect(shown("value"));
  await page.goto("/rv");
  await inspect("Window");

  const fields = "agent session channel guest prompt page path error message command result tool key value".split(" ");
  expect(fields.filter((field) => !seen.includes(shown(field)))).toEqual([]);
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("pages and reasons are Chinese, until the reader chooses English", async ({ page, host }) => {
    await wipeHome(host.say("清理磁盘"));
    await page.getByRole("link", { name: "1 已拦截" }).click();
    await page.getByRole("table").getByRole("link").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(/\p{Script=Han}/u);
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await page.getByRole("button", { name: "English" }).click();
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toContainText("remove everything");
  });
});

test("the theme follows the system until the reader chooses one", async ({ page }) => {
  await page.goto("/settings");
  await expectAccessible(page);
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await region(page, "This browser").getByRole("combobox", { name: "Theme" }).selectOption("Light");
  expect(await background()).toBe(light);
});

test("no page is wider than a phone", async ({ page, host }) => {
  const { turn, send } = await startLeak(host);
  await send();
  await askToDelete(turn, "a-very-long-name".repeat(10));
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/actions?verdict=block");
  const action = await actionRows(page).getByRole("link").getAttribute("href");
  for (const path of [
    "/",
    "/actions",
    action,
    "/sessions",
    "/sessions/agent:main:main",
    "/rv",
    "/rules",
    "/settings",
  ]) {
    await page.goto(path);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await expect(page.getByText("Loading…")).toHaveCount(0);
    const widths = await page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll("main, .panel")].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    );
    expect(Math.max(...widths), path).toBeLessThanOrEqual(1);
  }
});
