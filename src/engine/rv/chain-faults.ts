import type { Chain, ChainStep, ChainUnless } from "#model/policy/chain.ts";

export interface ChainFault {
  /** From the chain down to the key at fault. */
  path: (string | number)[];
  message: string;
  /** The name as written, and the valid ones. */
  found: string;
  candidates: string[];
}

/** What the guard itself fills in a reason. */
const ARGUMENTS = ["target", "program", "tool", "op", "source", "count"];

/** The faults of a chain that its schema cannot see. */
export function faultsOfChain({ steps, unless = [], reason }: Chain): ChainFault[] {
  const faults: ChainFault[] = [];
  const fault = (path: ChainFault["path"], message: string, found = "", candidates: string[] = []): void => {
    faults.push({ path, message, found, candidates });
  };
  const bound = new Set<string>();
  const checkUses = (step: ChainStep | ChainUnless, path: ChainFault["path"]): void => {
    for (const key of ["same", "differs"] as const) {
      for (const name of Object.keys(step[key] ?? {})) {
        if (!bound.has(name)) fault([...path, key, name], `No earlier step binds "${name}".`, name, [...bound]);
      }
    }
  };

  const names = steps.map((step) => step.name);
  steps.forEach((step, index) => {
    const path = ["steps", index];
    if (names.indexOf(step.name) < index) fault([...path, "name"], `Two steps are named "${step.name}".`);
    if (step.repeats && step.count) fault([...path, "repeats"], "A step has `repeats` or `count`, not both.");
    if (step.distinct && !step.count) fault([...path, "distinct"], "`distinct` needs a `count`.");
    checkUses(step, path);
    for (const name of Object.keys(step.bind ?? {})) {
      if (ARGUMENTS.includes(name)) fault([...path, "bind", name], `"${name}" is taken; name the variable otherwise.`);
      bound.add(name);
    }
  });

  const last = steps.length - 1;
  if (steps[last]?.optional)
    fault(["steps", last, "optional"], "The last step gives the verdict, so it is not optional.");
  if (last === 0 && (steps[0]?.count ?? 1) === 1)
    fault(["steps"], "A chain of one call is a rule; add a step or a count.");

  unless.forEach((step, index) => {
    checkUses(step, ["unless", index]);
    if (step.after !== undefined && !names.includes(step.after)) {
      fault(["unless", index, "after"], `No step is named "${step.after}".`, step.after, names);
    }
  });

  const known = [...ARGUMENTS, ...bound];
  const wording = typeof reason === "string" ? reason : Object.values(reason).join(" ");
  for (const name of new Set(wording.match(/(?<=\{)\w+(?=\})/g))) {
    if (!known.includes(name)) fault(["reason"], `The reason uses {${name}}, which no step binds.`, name, known);
  }
  return faults;
}
