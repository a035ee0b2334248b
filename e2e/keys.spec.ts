import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { MAIN_TIMELINE, readNotes, region, wipeHome } from "./support/scenes.ts";

/** Presses keys in the first tasks after an element is drawn, where a busy browser puts the input that has waited. */
function pressOnceDrawn(page: Page, selector: string, keys: string[]) {
  return page.addInitScript(
    ({ selector, keys }) => {
      const drawn = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        drawn.disconnect();
        for (const key of keys) {
          const press = () => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
          void scheduler.postTask(press, { priority: "user-blocking" });
        }
      });
      drawn.observe(document, { childList: true, subtree: true });
    },
    { selector, keys },
  );
}

test("a timeline takes every key from the moment that it is drawn", async ({ page, host }) => {
  const turn = host.say("Read everything");
  await readNotes(turn, 4);
  await wipeHome(turn);
  await pressOnceDrawn(page, "tr.pinned", ["ArrowUp", "ArrowUp"]);
  await page.goto(MAIN_TIMELINE);
  await expect(region(page, "This call")).toContainText("note-3.md");
});

test("the page keys work from the moment that the navigation is drawn", async ({ page }) => {
  await pressOnceDrawn(page, "nav", ["2"]);
  await page.goto("/");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Actions");
});
