import { styleText } from "node:util";
import { Command } from "commander";
import type { Check } from "#cli/doctor/check.ts";
import { checkDataFolder, checkGateways, checkPolicy, checkServer } from "#cli/doctor/guard.ts";
import { checkOpenClaw } from "#cli/doctor/openclaw.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { freshHeartbeats } from "#guard/heartbeats.ts";
import { PolicyStore } from "#guard/policy/store.ts";
import { findOpenClaw } from "#openclaw/find.ts";

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;

export default new Command("doctor")
  .description("test each link from OpenClaw to the dashboard, and name the fix for any that is broken")
  .option("--json", "print the checks and the settings in force as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const store = new PolicyStore(dataFolder());
    const checks: Check[] = [];
    for await (const check of examine(store)) {
      checks.push(check);
      const { status, link, message } = check;
      if (!json) console.log(`${styleText(COLOURS[status], status.padEnd(4))}  ${link.padEnd(11)}  ${message}`);
    }
    const ok = checks.every(({ status }) => status !== "fail");
    if (json) console.log(JSON.stringify({ ok, checks, settings: store.settings, packs: store.packs }, null, 2));
    process.exitCode = ok ? 0 : 1;
  });

async function* examine(store: PolicyStore): AsyncGenerator<Check> {
  const { folder } = store;
  const openclaw = await findOpenClaw();
  const gateways = freshHeartbeats(folder).filter(({ gateway }) => gateway);
  yield* checkOpenClaw(openclaw, folder, gateways.length > 0);
  yield checkDataFolder(folder);
  yield* checkPolicy(store);
  yield* checkGateways(gateways, openclaw);
  yield* checkServer(folder);
}
