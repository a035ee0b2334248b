import { rmSync } from "node:fs";
import { expect, test } from "./support/fixtures.ts";
import { actionRows, askToDelete, readNotes } from "./support/scenes.ts";

test("a lost connection shows, and its return misses and doubles nothing", async ({ page, host, testbed }) => {
  const turn = host.say("Read my notes");
  const guard = page.getByRole("status", { name: "Guard" });
  await page.goto("/actions");
  await readNotes(turn, 1, "before");
  const call = await askToDelete(turn, "old");
  await expect(actionRows(page)).toHaveText([/Waiting/, /before-1/]);

  await testbed.stopServer("SIGKILL");
  await expect(guard).toHaveText("Connection lost", { timeout: 5000 });
  call.end({ answer: "deny" });
  await readNotes(turn, 2, "during");
  await testbed.startServer();
  await expect(guard).toHaveText("Guard on");
  await expect(actionRows(page)).toHaveText([/during-2/, /during-1/, /Denied/, /before-1/]);

  await testbed.stopServer();
  for (const suffix of ["", "-wal", "-shm"]) rmSync(testbed.folder.index + suffix, { force: true });
  await readNotes(turn, 1, "rebuilt");
  await testbed.startServer();
  await readNotes(turn, 1, "after");
  await expect(actionRows(page)).toHaveText([/after-1/, /rebuilt-1/, /during-2/, /during-1/, /Denied/, /before-1/]);
});

test("a server that hangs shows as lost, too", async ({ page, host: _, testbed }) => {
  const guard = page.getByRole("status", { name: "Guard" });
  await expect(guard).toHaveText("Guard on");
  testbed.signalServer("SIGSTOP");
  await expect(guard).toHaveText("Connection lost");
  testbed.signalServer("SIGCONT");
  await expect(guard).toHaveText("Guard on");
});

test("ten tabs stay live, also once the first has closed", async ({ page, context, host }) => {
  const tabs = [];
  for (let n = 0; n < 10; n++) {
    tabs.push(await context.newPage());
    await tabs[n].goto("/actions");
  }
  const turn = host.say("Read my notes");
  await readNotes(turn, 1);
  for (const tab of tabs) await expect(actionRows(tab)).toHaveText([/note-1/]);
  await page.close();
  await askToDelete(turn, "old");
  for (const tab of tabs) {
    await expect(actionRows(tab)).toHaveText([/Waiting/, /note-1/]);
    await expect(tab).toHaveTitle(/^\(1\)/);
  }
});

test("a browser without storage or shared workers is still live", async ({ browser, host, testbed }) => {
  await using context = await browser.newContext();
  await context.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "SharedWorker"]) Object.defineProperty(window, name, { get: refuse });
  });
  const page = await context.newPage();
  await page.goto(testbed.signInLink());
  await expect(page.getByRole("status", { name: "Guard" })).toHaveText("Guard on");
  await askToDelete(host.say("Tidy up"), "old");
  await expect(page).toHaveTitle(/^\(1\)/);
});
