import { Command, Option } from "commander";
import { openStore } from "#cli/open-store.ts";
import { withProgress } from "#cli/progress.ts";
import { judgeSessions } from "#cli/replay/from-openclaw.ts";
import { readSessions } from "#cli/replay/openclaw-sessions.ts";
import { describeReport } from "#cli/replay/report.ts";
import { policyWith } from "#guard/policy/load.ts";
import { replay } from "#guard/replay/replay.ts";
import { PROFILES, type Profile } from "#model/decision.ts";
import { makeVisible } from "#model/language.ts";

interface Options {
  pack?: string[];
  profile?: Profile;
  current?: boolean;
  fromOpenclaw?: boolean;
  json?: boolean;
}

function onSkip(why: string): void {
  console.error(`warning: ${makeVisible(why)}`);
  process.exitCode = 1;
}

async function run({ pack = [], profile, current, fromOpenclaw, json }: Options): Promise<void> {
  const store = openStore();
  const tried = pack.length > 0 || profile ? policyWith(pack, store, profile) : undefined;
  const report = await withProgress("Replaying", async (onProgress) => {
    if (fromOpenclaw)
      return judgeSessions(await readSessions({ onProgress, onSkip }), tried ?? store.policy, store.folder);
    if (current) return replay(store, { policy: tried ?? store.policy, onProgress });
    return replay(store, { policy: tried, baseline: tried && store.policy, onProgress });
  });
  console.log(json ? JSON.stringify(report, null, 2) : describeReport(report, store.settings.language));
  const isCheck = !tried && !current && !fromOpenclaw;
  if (isCheck && report.counts.same + report.counts.cannot_tell < report.calls) process.exitCode = 1;
}

export default new Command("replay")
  .description("judge the record again, and list the verdicts that would change")
  .option("--pack <file...>", "show what saving these packs would change")
  .addOption(new Option("--profile <name>", "show what this profile would change").choices(PROFILES))
  .option("--current", "compare the policy in force with the recorded verdicts")
  .option("--from-openclaw", "judge OpenClaw's own sessions, also those from before the guard was installed")
  .option("--json", "print the report as JSON")
  .addHelpText(
    "after",
    `
With no option, each call is judged by the policy that decided it; it exits with 1 if a verdict differs.
With one, changes are the answer, and it exits with 0, or with 1 if OpenClaw could not export a session.
A faulty pack exits with 2. Nothing is run or saved.`,
  )
  .action(run);
