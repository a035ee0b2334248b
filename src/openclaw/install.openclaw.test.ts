import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "#testing/cli.ts";
import { offlineEnvironment } from "#testing/openclaw/gateway.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { freePort } from "../../e2e/support/testbed.ts";

const port = await freePort();

/** A real OpenClaw, with no gateway on its port. */
function machineWith(config) {
  const home = scratchFolder();
  const file = join(home, ".openclaw/openclaw.json");
  mkdirSync(dirname(file));
  writeFileSync(file, config);
  const env = { ...offlineEnvironment(home), OPENCLAW_GATEWAY_PORT: String(port) };
  return { file, run: (...args) => cli(env, args), config: () => readFileSync(file, "utf8") };
}

test("run installs, keeps the user's comments, and installs again after an uninstall", async () => {
  const original = "// My own notes\n{ gateway: { mode: 'local' } }\n";
  const { file, run, config } = machineWith(original);
  const entry = () => JSON.parse(config()).plugins.entries["openclaw-guard"];
  const installed = { enabled: true, hooks: { allowConversationAccess: true } };

  expect(await run("run", "--once", "--port", "0")).toMatchObject({ code: 0 });
  expect(entry()).toEqual(installed);
  expect(globSync(`${file}.commented-*`).map((copy) => readFileSync(copy, "utf8"))).toEqual([original]);
  expect(await run("uninstall-hook")).toMatchObject({ code: 0 });
  expect(entry()).toEqual({ enabled: false });
  expect(await run("install-hook")).toMatchObject({ code: 0 });
  expect(entry()).toEqual(installed);
});

test("a config that OpenClaw rejects is named, and left as it was", async () => {
  const { run, config } = machineWith("{ gatway: {} }");
  expect(await run("install-hook")).toMatchObject({ code: 2, stderr: expect.stringMatching(/^error: .*gatway.*\n$/) });
  expect(config()).toBe("{ gatway: {} }");
});

test("an install that fails after the settings were written puts the config back", async () => {
  const original = "{ gateway: { mode: 'local' } }";
  const { file, run, config } = machineWith(original);
  writeFileSync(join(dirname(file), "extensions"), "A file where the folder belongs.");
  expect(await run("install-hook")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/plugins install.* failed/),
  });
  expect(config()).toBe(original);
});
