import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "#testing/cli.ts";
import { configOf, HARDENED } from "#testing/configs.ts";
import { textOfPdf } from "#testing/reports.ts";

const OPEN_BOT = { channels: { telegram: { dmPolicy: "open", allowFrom: ["*"] } } };

test("a scan prints its findings, changes nothing, and fails only as asked", async () => {
  const { home } = configOf(OPEN_BOT, { "../.openclaw-work/openclaw.json": JSON.stringify(HARDENED) });
  const run = (...args) => cli({ HOME: home }, ["baseline", ...args]);
  const snapshot = () => globSync(".*/**", { cwd: home }).map((file) => [file, statSync(join(home, file)).mtimeMs]);
  const before = snapshot();
  expect(await run()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("[Critical] Anyone can message an agent"),
  });
  expect((await run("--fail-on", "critical")).code).toBe(1);
  expect((await run("--fail-on", "critical", "--profile", "work")).code).toBe(0);
  expect(snapshot()).toEqual(before);
});

test("the built command draws a Chinese PDF", async () => {
  const { home } = configOf(OPEN_BOT);
  await cli({ HOME: home }, ["baseline", "--lang", "zh", "--output", "report.pdf"]);
  expect(await textOfPdf(readFileSync(join(home, "report.pdf")))).toContain("任何人都能私聊智能体");
});

test("bad input is never a clean scan, and the config is never overwritten", async () => {
  const { home, file } = configOf("{\n oops }");
  const run = (...args) => cli({ HOME: home }, ["baseline", ...args]);
  expect(await run()).toMatchObject({ code: 1, stdout: expect.stringContaining("openclaw.json:2") });
  expect(await run("--config", "missing.json")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("does not exist"),
  });
  expect((await run("--output", file)).code).toBe(2);
  expect(readFileSync(file, "utf8")).toBe("{\n oops }");
});
