import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testPlugin } from "#testing/plugin.ts";
import { scratchFolder } from "#testing/scratch.ts";

const CLI = join(import.meta.dirname, "../../../dist/cli/index.js");

function cli(args, dataFolder = scratchFolder()) {
  const env = { HOME: "/home/user", OPENCLAW_GUARD_HOME: dataFolder };
  return spawnSync(process.execPath, [CLI, ...args], { env, encoding: "utf8" });
}

test("check prints the verdict with its evidence, and records nothing", () => {
  const folder = scratchFolder();
  const { status, stdout } = cli(["check", "rm ~/Documents/lease.pdf"], folder);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^ASK {2}It deletes \/home\/user\/Documents\/lease.pdf/);
  expect(stdout).toContain("when class is home or other; observed: home");
  expect(readdirSync(folder)).toEqual([]);
});

test("check takes a tool, a prompt and a principal", () => {
  const send = ["check", "--json", "--tool", "message", "--params", '{"action":"send","target":"+15550123"}'];
  const verdict = (...more) => JSON.parse(cli([...send, ...more]).stdout).action;
  expect(verdict()).toBe("ask");
  expect(verdict("--prompt", "Tell +15550123")).toBe("allow");
  expect(verdict("--prompt", "Tell +15550123", "--as", "guest")).toBe("ask");
});

test.each([[[]], [["ls", "--tool", "read"]], [["--tool", "read", "--params", "{path}"]]])(
  "check %j is bad usage",
  (args) => {
    expect(cli(["check", ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: .*\n$/) });
  },
);

test("policy test names a vector that fails", () => {
  const pack = join(scratchFolder(), "mine.yaml");
  const rule = { id: "no-ls", when: { op: "file.list" }, effect: "ask", risk: "low", reason: "No.", matches: "cat a" };
  writeFileSync(pack, JSON.stringify({ rules: [rule] }));
  const { status, stdout } = cli(["policy", "test", pack]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/no-ls should match "cat a".*\n\d+ vectors passed, 1 failed/);
});

test("policy grants lists a grant, and revoking it reaches the running guard", async () => {
  const { host, folder } = testPlugin();
  const launch = (answer) => host.say("Go.").call("acme__launch", {}, { answer });
  await launch("allow-always");
  expect((await launch()).verdict).toBe("allow");
  const [grant] = JSON.parse(cli(["policy", "grants", "--json"], folder.root).stdout);
  expect(grant).toMatchObject({ op: "unknown.tool", target: "acme__launch", principal: "owner" });

  expect(cli(["policy", "grants", "--revoke", "nonesuch"], folder.root).status).toBe(2);
  expect(cli(["policy", "grants", "--revoke", grant.id], folder.root).stdout).toContain("revoked");
  await expect.poll(async () => (await launch()).verdict, { timeout: 15_000, interval: 500 }).toBe("ask");
});
