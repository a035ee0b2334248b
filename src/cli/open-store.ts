import { dataFolder } from "#guard/data-folder.ts";
import { describeProblem } from "#guard/policy/fault.ts";
import { PolicyStore } from "#guard/policy/store.ts";

/** The policy and settings in force, with a warning for each file that is not. */
export function openStore(): PolicyStore {
  const store = new PolicyStore(dataFolder());
  for (const problem of store.problems) console.error(`warning: ${describeProblem(problem)}`);
  return store;
}
