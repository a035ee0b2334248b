import { Command } from "commander";
import { dataFolder } from "#guard/data-folder.ts";
import { policyWith } from "#guard/policy/load.ts";
import { PolicyStore } from "#guard/policy/store.ts";
import { runVectors, type VectorResult } from "#guard/vectors.ts";
import { UserError } from "#model/user-error.ts";

function test(files: string[], { json }: { json?: boolean }): void {
  const store = new PolicyStore(dataFolder());
  const [problem] = files.length === 0 ? store.problems : [];
  if (problem) throw new UserError(`${[problem.file, problem.line].filter(Boolean).join(":")}: ${problem.message}`);
  const results = runVectors(files.length > 0 ? policyWith(files) : store.policy);
  const failed = results.filter(({ passed }) => !passed);
  if (failed.length > 0) process.exitCode = 1;
  const summary = `${results.length - failed.length} vectors passed, ${failed.length} failed`;
  console.log(json ? JSON.stringify(results, null, 2) : [...failed.map(describeFailure), summary].join("\n"));
}

function describeFailure({ source, id, expected, vector, found }: VectorResult): string {
  const wish = expected === "matches" ? "should match" : "should spare";
  return `${source}: ${id} ${wish} ${JSON.stringify(vector)}; what applied: ${found.join(", ") || "nothing"}`;
}

export default new Command("test")
  .description("play each entry's `matches` and `spares` vectors to the engine; nothing is run")
  .argument("[files...]", "packs to test in place of the installed ones")
  .option("--json", "print every vector's result as JSON")
  .action(test);
