import { join } from "node:path";
import { Command } from "commander";
import { dataFolder } from "#guard/data-folder.ts";
import { describeProblem } from "#guard/policy/fault.ts";
import { packNames } from "#guard/policy/files.ts";
import { draftPacks, readPacks } from "#guard/policy/load.ts";
import { PolicyStore } from "#guard/policy/store.ts";

function lint(given: string[], { json }: { json?: boolean }): void {
  const folder = dataFolder();
  const store = new PolicyStore(folder);
  const isSaved = given.length === 0;
  const files = isSaved ? packNames(folder.packs).map((name) => join(folder.packs, name)) : given;
  const { problems, replaces } = isSaved
    ? { problems: store.problems, replaces: [] }
    : draftPacks(readPacks(given), store.userPacks);
  if (problems.length > 0) process.exitCode = 1;

  if (json) console.log(JSON.stringify({ ok: problems.length === 0, files, problems, replaces }, null, 2));
  else if (problems.length > 0) console.log(problems.map(describeProblem).join("\n"));
  else if (files.length === 0) console.log(`There are no packs in ${folder.packs}, and the settings have no faults.`);
  else console.log(files.map((file) => `${file}: no faults`).join("\n"));
}

export default new Command("lint")
  .description("check packs for faults, and name the line and the nearest valid name")
  .argument("[files...]", "packs to check as if they were saved; otherwise the saved packs and the settings")
  .option("--json", "print the faults as JSON")
  .addHelpText("after", "\nExits with 0 when there is no fault, and 1 when there is one.")
  .action(lint);
