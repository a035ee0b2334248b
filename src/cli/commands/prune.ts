import { Command } from "commander";
import { withProgress } from "#cli/progress.ts";
import { timeOf } from "#cli/time-option.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { planPrune, prune } from "#journal/prune.ts";
import { removeDatabase } from "#server/index/database.ts";

interface Options {
  before: number;
  dryRun?: boolean;
  force?: boolean;
  json?: boolean;
}

export default new Command("prune")
  .description("delete whole segments of the record that are older than a date, and leave a signed note")
  .requiredOption("--before <date>", "such as 2027-01-31, which starts at local midnight", (text) => timeOf(text, 0))
  .option("--dry-run", "say what would go, and delete nothing")
  .option("--force", "prune a record that does not verify; the note says so")
  .option("--json", "print what was deleted as JSON")
  .action(async ({ before, dryRun = false, force, json }: Options) => {
    const { journal, index } = dataFolder();
    const plan = await withProgress("Verifying", (onProgress) => planPrune(journal, before, onProgress));
    if (plan.damaged && !force) {
      console.error("error: The record is damaged, and pruning could hide how: run verify-audit, or add --force.");
      process.exitCode = 1;
      return;
    }
    if (!dryRun && plan.removals.length > 0) {
      prune(journal, plan);
      // The index holds words of the pruned records. A server builds it again.
      removeDatabase(index);
    }

    const segments = plan.removals.flatMap((removal) => removal.segments);
    const bytes = segments.reduce((sum, { size }) => sum + size, 0);
    const amount = `${segments.length} ${segments.length === 1 ? "segment" : "segments"}, ${(bytes / 1e6).toFixed(1)} MB`;
    if (json) console.log(JSON.stringify({ segments: segments.map(({ name }) => name), bytes, dry_run: dryRun }));
    else if (plan.removals.length === 0) console.log("No segment lies wholly before that date; nothing was deleted.");
    else console.log(dryRun ? `Would delete ${amount}.` : `Deleted ${amount}, and left a signed note.`);
  });
