import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "#testing/cli.ts";
import { scratchFolder } from "#testing/scratch.ts";

/** Stands in for systemd, which a container lacks: runs the unit's command with only the unit's variables. */
const SYSTEMCTL = `#!/bin/sh
unit="$HOME/.config/systemd/user/openclaw-guard.service"
case "$2" in
  restart)
    eval "exec env -i HOME=$HOME $(sed -n 's/^Environment=//p' "$unit") $(sed -n 's/^ExecStart=//p' "$unit")" >/dev/null 2>&1 &
    echo $! > "$HOME/pid" ;;
  disable) kill "$(cat "$HOME/pid")" ;;
esac
`;

test.runIf(process.platform === "linux")("the service serves the folder that it was installed for", async () => {
  const home = scratchFolder();
  const env = { HOME: home, PATH: `${home}:/usr/bin:/bin`, OPENCLAW_PACKAGE: home, OPENCLAW_GUARD_HOME: `${home}/a b` };
  writeFileSync(join(home, "systemctl"), SYSTEMCTL, { mode: 0o755 });
  const links = async () => JSON.parse((await cli(env, ["doctor", "--json"])).stdout).checks.slice(-2);

  try {
    expect(await cli(env, ["service", "install", "--port", "0"])).toMatchObject({ code: 0 });
    expect(await links()).toMatchObject([{ status: "ok" }, { message: expect.stringContaining("Installed in") }]);
  } finally {
    await cli(env, ["service", "uninstall"]);
  }
  expect(existsSync(join(home, ".config/systemd/user/openclaw-guard.service"))).toBe(false);
  await expect.poll(links, { timeout: 20_000 }).toMatchObject([{ link: "server", status: "warn" }, { status: "ok" }]);
});
