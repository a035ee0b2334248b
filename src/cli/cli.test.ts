import { execSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { cli, servingCli } from "#testing/cli.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { SELF } from "./self.ts";

/** A machine with nothing on it, not even a PATH. */
const bare = (more = {}) => ({ HOME: scratchFolder(), PATH: "", ...more });
const oneSentence = (pattern) => ({ code: 2, stderr: expect.stringMatching(new RegExp(`^error: .*${pattern}.*\\n$`)) });

/** An OpenClaw that is found, and that these cases must refuse before they run it. */
function withOpenClaw(version, config) {
  const env = bare({ OPENCLAW_PACKAGE: scratchFolder() });
  writeFileSync(join(env.OPENCLAW_PACKAGE, "openclaw.mjs"), "throw new Error('It was run')");
  writeFileSync(join(env.OPENCLAW_PACKAGE, "package.json"), JSON.stringify({ version }));
  const file = join(env.HOME, ".openclaw/openclaw.json");
  mkdirSync(dirname(file));
  if (config !== undefined) writeFileSync(file, config);
  return { env, file };
}

describe("usage", () => {
  test.for([["nonsense"], ["run", "--nonsense"], ["run", "--port", "80a"], ["service", "install", "--port", "70000"]])(
    "%s %s %s exits with 2",
    async (args) => expect(await cli(bare(), args)).toMatchObject({ code: 2, stderr: expect.stringMatching(/^error/) }),
  );

  test("the manual has every command", async () => {
    const manual = readFileSync("docs/cli.md", "utf8");
    for (const parent of [[], ["policy"], ["service"]]) {
      const { code, stdout } = await cli(bare(), [...parent, "--help"]);
      const names = stdout.split("Commands:")[1].match(/(?<=^ {2})(?!help)[a-z-]+/gm);
      expect(code).toBe(0);
      expect(names.filter((name) => !manual.includes(`\`${[...parent, name].join(" ")}`))).toEqual([]);
    }
  });
});

describe("with no OpenClaw", () => {
  test("run warns, makes a private folder with both tokens, and checks itself", async () => {
    const env = bare();
    const warned = { code: 0, stderr: expect.stringContaining("OpenClaw was not found") };
    expect(await cli(env, ["run", "--once", "--port", "0"])).toMatchObject(warned);
    const folder = join(env.HOME, ".openclaw/guard");
    expect(readdirSync(folder)).toEqual(expect.arrayContaining(["read-token", "hook-token"]));
    expect(statSync(folder).mode & 0o777).toBe(0o700);
  });

  test("run --once fails where the dashboard is missing", async () => {
    const env = bare();
    cpSync(dirname(SELF.cli), join(env.HOME, "dist/cli"), { recursive: true });
    const { code } = await cli(env, ["run", "--once", "--port", "0"], join(env.HOME, "dist/cli/index.js"));
    expect(code).toBe(1);
  });

  test("a second run is refused, with a command that works when pasted elsewhere", async () => {
    const env = bare({ OPENCLAW_GUARD_HOME: join(scratchFolder(), "Zoë's record") });
    await using first = await servingCli(env, ["run", "--port", "0"]);
    expect(first.output()).toMatch(/ssh -N -L (\d+):127.0.0.1:\1 /);
    const second = await cli(env, ["run", "--port", "0"]);
    expect(second).toMatchObject(oneSentence("already running"));
    const elsewhere = { env: { HOME: env.HOME, PATH: dirname(process.execPath) }, encoding: "utf8" };
    expect(execSync(/`(.*)`/.exec(second.stderr)[1], elsewhere)).toContain(`${first.url}/#sign-in=`);
    expect(await first.stop()).toBe(0);
  });

  test("open starts the server, also after one was killed", async () => {
    const env = bare();
    await (await servingCli(env, ["open", "--port", "0"])).stop("SIGKILL");
    await using server = await servingCli(env, ["open", "--port", "0"]);
    const { checks, ok } = JSON.parse((await cli(env, ["doctor", "--json"])).stdout);
    expect(checks).toContainEqual({ link: "server", status: "ok", message: server.url });
    expect(checks.filter(({ status }) => status === "fail").map(({ link }) => link)).toEqual(["openclaw", "gateway"]);
    expect(ok).toBe(false);
  });

  test("the demo needs no sign-in, has an ask pending, and leaves nothing behind", async () => {
    const env = bare({ TMPDIR: scratchFolder(), OPENCLAW_GUARD_HOME: scratchFolder() });
    await using demo = await servingCli(env, ["demo", "--port", "0"]);
    const counts = async () => (await (await fetch(`${demo.url}/api/summary`)).json()).counts;
    const zeros = async () => Object.entries(await counts()).flatMap(([name, count]) => (count === 0 ? name : []));
    // Only the observe profile has calls that would have been stopped.
    await expect.poll(zeros, { timeout: 20_000 }).toEqual(["would_ask", "would_block"]);
    // npm passes a Ctrl-C on, so that it arrives twice.
    await Promise.all([demo.stop("SIGINT"), sleep(2).then(() => demo.stop("SIGINT"))]);
    expect([env.HOME, env.TMPDIR, env.OPENCLAW_GUARD_HOME].flatMap((folder) => readdirSync(folder))).toEqual([]);
  });
});

describe("bad input gets one sentence, and the config stays as it was", () => {
  test.for([
    ["2026.3.1", "{}", "older than"],
    ["2026.9.6", undefined, "no config .*onboard"],
    ["2026.9.6", "{\n  gateway: {,\n}", "line 2"],
    ["2026.9.6", "{ plugins: { enabled: false } }", "config set plugins.enabled true"],
    ["2026.10.1-beta.2", '{ plugins: { deny: ["x", "openclaw-guard"] } }', "config unset 'plugins.deny.1.'"],
    ["2026.9.6", '{ plugins: { entries: { "openclaw-guard": { config: { dataFolder: "/data" } } } } }', "HOME=/data"],
  ])("OpenClaw %s with %j", async ([version, config, cause]) => {
    const { env, file } = withOpenClaw(version, config);
    expect(await cli(env, ["run", "--port", "0"])).toMatchObject(oneSentence(cause));
    expect(existsSync(file) ? readFileSync(file, "utf8") : undefined).toBe(config);
  });

  test.for(["run", "demo"])("%s on a busy port", async (command) => {
    await using holder = createServer().listen(0, "127.0.0.1");
    await once(holder, "listening");
    const env = { ...withOpenClaw("2026.9.6", "{}").env, TMPDIR: scratchFolder() };
    expect(await cli(env, [command, "--port", `${holder.address().port}`])).toMatchObject(oneSentence("in use"));
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  test.for([["run", "--port", "0"], ["install-hook"]])("%s with a data folder that cannot be made", async (args) => {
    const { env, file } = withOpenClaw("2026.9.6", "{}");
    const refused = await cli({ ...env, OPENCLAW_GUARD_HOME: join(file, "guard") }, args);
    expect(refused).toMatchObject(oneSentence("data folder"));
  });

  test("a service that cannot start is removed again", async () => {
    const env = bare();
    expect(await cli(env, ["service", "install", "--port", "0"])).toMatchObject(oneSentence("did not start"));
    expect((await cli(env, ["service", "uninstall"])).stdout).toContain("Nothing changed");
  });
});

test("OpenClaw is found through npm's link on the PATH, and behind an installer's wrapper", async () => {
  const { OPENCLAW_PACKAGE, ...env } = withOpenClaw("2026.1.2", "{}").env;
  const bin = join(env.HOME, ".openclaw/bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "openclaw"), "#!/bin/sh\necho 'OpenClaw 2026.1.1 (abc)'", { mode: 0o755 });
  expect(await cli(env, ["install-hook"])).toMatchObject(oneSentence(`2026.1.1 .*\`${bin}/openclaw update`));
  symlinkSync(join(OPENCLAW_PACKAGE, "openclaw.mjs"), join(env.HOME, "openclaw"));
  expect(await cli({ ...env, PATH: env.HOME }, ["install-hook"])).toMatchObject(
    oneSentence("2026.1.2 .*`openclaw update"),
  );
});
