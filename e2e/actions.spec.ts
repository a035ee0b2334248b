import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { actionRows, askToDelete, DROP, openAction, readNotes, region, startLeak, wipeHome } from "./support/scenes.ts";

test("each way in which an ask can end reads differently", async ({ page, host }) => {
  await page.goto("/actions");
  for (const answer of ["allow-once", "deny", "timeout"] as const) {
    (await askToDelete(host.say("Tidy up", { agent: answer }), answer)).end({ answer });
  }
  const aborted = host.say("Tidy up");
  const call = await askToDelete(aborted, "aborted");
  aborted.abort();
  call.end({ answer: "cancelled" });
  await askToDelete(host.say("Nightly", { cron: true, agent: "janitor" }), "nightly");
  await askToDelete(host.say("Tidy up", { agent: "last" }), "orphan");

  const endings = [/Nobody could be asked/, /Cancelled/, /Timed out/, /Denied/, /Allowed once/];
  await expect(actionRows(page)).toHaveText([/Waiting \d:\d\d/, ...endings]);
  await expectAccessible(page);
  host.stop();
  await expect(actionRows(page)).toHaveText([/Gateway lost/, ...endings], { timeout: 40_000 });
});

test("search and filters live in the address, and stay live", async ({ page, host }) => {
  const turn = host.say("整理报告");
  await readNotes(turn, 2);
  await turn.call("write", { path: "季度报告.md", content: "done" });
  await wipeHome(host.say("Tidy up", { agent: "janitor" }));

  await page.keyboard.press("/");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("报告");
  await expect(actionRows(page)).toHaveText([/季度报告/]);
  await turn.call("read", { path: "other.md" });
  await turn.call("read", { path: "年度报告.md" });
  await expect(actionRows(page)).toHaveText([/年度报告/, /季度报告/]);

  await page.getByRole("combobox", { name: "Tool" }).selectOption("write");
  await page.reload();
  await expect(actionRows(page)).toHaveText([/季度报告/]);
  await expect(page.getByRole("searchbox")).toHaveValue("报告");
  await page.goBack();
  await expect(actionRows(page)).toHaveCount(2);

  await page.getByRole("button", { name: "Clear filters" }).click();
  await page.getByRole("button", { name: "janitor" }).click();
  await expect(actionRows(page)).toHaveText([/Block/]);
  await page.getByRole("button", { name: "janitor" }).click();
  await expect(actionRows(page)).toHaveCount(6);
});

test("a scrolled list holds its place, offers what is new, and is still there after Back", async ({ page, host }) => {
  const turn = host.say("Read my notes");
  await readNotes(turn, 250);
  await page.goto("/actions");
  await expect(actionRows(page).first()).toContainText("note-250.md");
  expect(await actionRows(page).count()).toBeLessThan(60);

  await page.mouse.move(600, 400);
  const oldest = page.getByRole("link", { name: "Read note-1.md" });
  await expect(async () => {
    await page.mouse.wheel(0, 5000);
    await expect(oldest).toBeInViewport({ timeout: 500 });
  }).toPass();
  await readNotes(turn, 12, "fresh");
  await expect(page.getByRole("button", { name: "12 new" })).toBeVisible();
  await expect(oldest).toBeInViewport();

  await oldest.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Read note-1.md");
  await page.goBack();
  await expect(oldest).toBeInViewport();
  await page.getByRole("button", { name: "12 new" }).click();
  await expect(actionRows(page).first()).toContainText("fresh-12.md");
});

test("the keyboard alone reaches an action", async ({ page, host }) => {
  await readNotes(host.say("Read my notes"), 3);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("2");
  await expect(actionRows(page)).toHaveCount(3);
  for (const key of ["j", "ArrowDown", "j", "k", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Read note-2.md");
});

test("a block says why: the marked command, the stages, the rules and the remedy", async ({ page, context, host }) => {
  await wipeHome(host.say("Free some space"));
  await openAction(page, "verdict=block");

  await expect(page.getByRole("heading", { level: 1 })).toContainText("remove everything");
  const marked = await region(page, "The call").getByRole("mark").allInnerTexts();
  expect(marked.join("")).toContain("~/");
  expect(marked.join("")).not.toContain("echo");
  await expect(region(page, "The five stages").getByRole("listitem")).toHaveCount(5);
  const decided = page.getByRole("listitem", { name: "Decided" });
  await expect(decided.getByRole("row", { name: /when op/ })).toContainText("file.delete");
  await expect(region(page, "Permissions").getByRole("row", { name: /file.delete/ })).toBeVisible();
  await expect(region(page, "What happened")).toContainText(/Free some space.*It did not run/);
  await expect(region(page, "If this was wrong")).toBeVisible();
  await expectAccessible(page);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await region(page, "The call").getByRole("button", { name: "Copy" }).click();
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe("echo tidy && rm -rf ~/");

  await page.getByRole("button", { name: "Raw JSON" }).click();
  await page.reload();
  expect(JSON.parse(await region(page, "Raw JSON").locator("pre").innerText()).status).toBe("blocked");
});

test("an open ask is followed to its result, and offers the pack that would allow it", async ({ page, host }) => {
  const call = await askToDelete(host.say("Tidy up"), "cache");
  await openAction(page, "status=pending_approval");
  await expect(page.getByText("openclaw approvals pending")).toBeVisible();
  call.end({ answer: "allow-once", result: "removed 4 files" });
  await expect(region(page, "What happened")).toContainText(/Allowed once.*removed 4 files/);
  await expect(region(page, "If this was wrong")).toContainText("/srv/cache");
  await page.getByRole("link", { name: "Try it on the record" }).click();
  await expect(page).toHaveURL(/\/replay\?pack=.*cache/);
});

test("a leak shows the steps and the untrusted text that led to it", async ({ page, host }) => {
  await (await startLeak(host)).send();
  await openAction(page, "verdict=block");
  const led = region(page, "What led here");
  await expect(led.getByRole("listitem")).toContainText([/docs.example.com/, /credentials.*support.tgz/, /Block/]);
  await expect(led.getByRole("mark")).toHaveText(DROP);
  await expect(region(page, "The five stages")).toContainText("It completes a chain");
  await expectAccessible(page);
});

test("an address that leads nowhere says so", async ({ page }) => {
  await page.goto("/actions/no-such-action");
  await expect(page.getByRole("alert")).toContainText("This could not be loaded");
  await page.goto("/nowhere");
  await expect(page.getByText("There is no such page")).toBeVisible();
});

test("one broken record leaves the other rows standing", async ({ page, host }) => {
  await readNotes(host.say("Read my notes"), 3);
  await page.route("/api/actions?limit=100", async (route) => {
    const json = await (await route.fetch()).json();
    json.items[1].sentence = null;
    await route.fulfill({ json });
  });
  await page.goto("/actions");
  await expect(page.getByRole("alert")).toContainText("This could not be shown");
  await expect(actionRows(page)).toHaveText([/note-3/, /note-1/]);
});

test("a search that the server answers in parts finds the oldest action", async ({ page, host }) => {
  const turn = host.say("Read the notes");
  await turn.call("read", { path: "odd^name.md" });
  await readNotes(turn, 100);
  await turn.call("read", { path: "last.md" });
  await page.goto("/actions?q=last.md");
  await expect(actionRows(page)).toHaveCount(1);

  // No record that a test can afford makes a search run out of time, so its first page is cut as the server would cut it.
  await page.route(
    ({ pathname, searchParams }) =>
      pathname.startsWith("/api/") && searchParams.get("q") === "^" && !searchParams.get("before"),
    async (route) => {
      const whole = await (await route.fetch()).json();
      await route.fulfill({ json: { ...whole, items: [], next: whole.seq } });
    },
  );
  for (const path of ["/actions", "/audit"]) {
    const followed = page.waitForRequest(/q=%5E.*before=/);
    await page.goto(`${path}?q=^`);
    await followed;
    await expect(page.getByText("odd^name.md").first()).toBeVisible();
  }
});
