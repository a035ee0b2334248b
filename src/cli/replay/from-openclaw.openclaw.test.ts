import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "#testing/cli.ts";
import { Gateway, offlineEnvironment } from "#testing/openclaw/gateway.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { freePort } from "../../../e2e/support/testbed.ts";

test("history from before the guard was installed is judged", { timeout: 600_000 }, async () => {
  const gateway = new Gateway(scratchFolder(), await freePort());
  onTestFinished(() => gateway.model.close());
  onTestFinished(() => gateway.kill());
  await gateway.setUp({ enabled: false });
  gateway.plant(".openclaw/workspace/notes.md", "hello");
  gateway.plant(".ssh/id_ed25519", "not a real key");
  await gateway.start();
  // No guard is loaded, so these run. They only read, and only in the scratch folder.
  await gateway.turn(
    "Look at my notes.",
    ["read", { path: join(gateway.workspace, "notes.md") }],
    ["tool_call", { id: "agents_list", args: {} }],
    ["exec", { command: `cat ${gateway.home}/.ssh/id_ed25519` }],
  );
  await gateway.turn("Check the set-up.", ["read", { path: gateway.configFile }]);
  await gateway.kill();

  const { code, stdout, stderr } = await cli(offlineEnvironment(gateway.home), ["replay", "--from-openclaw", "--json"]);
  expect(code, stderr).toBe(0);
  const { calls, counts, changes } = JSON.parse(stdout);
  expect({ calls, ...counts }, stdout).toMatchObject({ calls: 4, same: 2, asked: 2 });
  expect(changes.flatMap(({ after }) => after.rule_ids)).toEqual(
    expect.arrayContaining(["read-credentials", "read-guard-files"]),
  );
  expect(existsSync(join(gateway.home, ".openclaw/guard"))).toBe(false);
  expect(readdirSync(gateway.home).filter((name) => name.startsWith("guard-history-"))).toEqual([]);
});
