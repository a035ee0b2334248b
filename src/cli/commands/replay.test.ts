import { appendFileSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "#testing/cli.ts";
import { recording } from "#testing/recording.ts";
import { scratchFolder } from "#testing/scratch.ts";

function user() {
  const { folder, answer } = recording();
  for (const resolution of ["allow-once", "allow-once"]) answer(resolution, "crm__list_deals");
  const HOME = scratchFolder();
  const run = (...args) => cli({ HOME, OPENCLAW_GUARD_HOME: folder.root }, args);
  return { folder, run, save: (name, text) => writeFileSync(join(HOME, name), text) };
}

test.each([["suggest"], ["init", "--tools"]])(
  "what `policy %s` prints is a pack to lint and replay",
  async (...args) => {
    const { run, save } = user();
    save("draft.yaml", (await run("policy", ...args)).stdout);
    expect(await run("policy", "lint", "draft.yaml")).toMatchObject({ code: 0, stdout: "draft.yaml: no faults\n" });
    const { code, stdout } = await run("replay", "--pack", "draft.yaml");
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^Newly allowed: 2\n +2 × crm__list_deals\n/)]);
  },
);

test("a faulty pack fails lint with 1 and replay with 2", async () => {
  const { run, save } = user();
  save("bad.yaml", "\ntool: {}");
  const fault = 'bad.yaml:2: Unknown key "tool". Did you mean "tools"?\n';
  expect(await run("policy", "lint", "bad.yaml")).toMatchObject({ code: 1, stdout: fault });
  expect(await run("replay", "--pack", "bad.yaml")).toMatchObject({ code: 2, stderr: `error: ${fault}` });
});

test("replay exits with 1 when a recorded verdict is not the policy's", async () => {
  const { folder, run } = user();
  expect((await run("replay")).code).toBe(0);
  const [segment] = globSync(join(folder.journal, "*/*.jsonl"));
  writeFileSync(segment, readFileSync(segment, "utf8").replace('"action":"ask"', '"action":"allow"'));
  const { code, stdout } = await run("replay", "--json");
  expect([code, JSON.parse(stdout).counts.asked]).toEqual([1, 1]);
});

test("init writes files that pass lint, with their schemas, and never overwrites", async () => {
  const { folder, run } = user();
  await run("policy", "init", "mcp-files");
  appendFileSync(folder.settings, "language: zh\n");
  expect((await run("policy", "init")).stdout).toContain(`Left ${folder.settings} as it is`);
  expect(readFileSync(folder.settings, "utf8")).toMatch(/^language: zh$/m);
  expect(JSON.parse((await run("policy", "lint", "--json")).stdout)).toMatchObject({ ok: true, files: { length: 2 } });
  const [, schema] = /\$schema=(.*)/.exec(readFileSync(join(folder.packs, "my-pack.yaml"), "utf8"));
  expect(JSON.parse(readFileSync(join(folder.packs, schema), "utf8")).properties).toHaveProperty("exceptions");
});
