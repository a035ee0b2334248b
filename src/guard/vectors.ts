import { tasksAskedBy } from "#engine/pmkb/tasks.ts";
import type { Policy } from "#engine/policy.ts";
import type { Params } from "#model/call.ts";
import { type Decision, PROFILES } from "#model/decision.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Vector } from "#model/policy/rule.ts";
import { Rehearsal, samplePrincipal } from "./rehearsal.ts";

type Scenario = Exclude<Vector, string>;
type Step = Pick<Scenario, "run" | "op" | "target" | "tool" | "params" | "result" | "answer">;

export interface VectorResult {
  id: string;
  source: string;
  expected: "matches" | "spares";
  vector: Vector;
  passed: boolean;
  /** What did apply. */
  found: string[];
}

/** Plays every `matches` and `spares` vector of a policy to a guard of its own. Nothing is run or recorded. */
export function runVectors(policy: Policy): VectorResult[] {
  const { rules, relations, chains, exceptions, traces, sources } = policy.knowledge;
  const profiles = new Map(PROFILES.map((profile) => [profile, { ...withOperationTools(policy), profile }]));
  const entriesApplying = (vector: Vector): string[] => {
    const scenario = stepOf(vector);
    const { findings } = play(scenario, profiles.get(scenario.profile ?? "balanced") ?? policy);
    return findings.filter(({ standing }) => standing !== "unevaluated").map(({ id }) => id);
  };
  const tasksAsked = (vector: Vector): string[] =>
    tasksAskedBy(typeof vector === "string" ? vector : (vector.prompt ?? ""), policy);

  return [...rules, ...relations, ...chains, ...exceptions, ...traces].flatMap((entry) =>
    (["matches", "spares"] as const).flatMap((expected) =>
      listOf(entry[expected]).map((vector) => {
        const found = "cues" in entry ? tasksAsked(vector) : entriesApplying(vector);
        const passed = found.includes(entry.id) === (expected === "matches");
        return { id: entry.id, source: sources[entry.id] ?? "", expected, vector, passed, found };
      }),
    ),
  );
}

export function stepOf<T extends Step>(step: string | T): T {
  return typeof step === "string" ? ({ run: step } as T) : step;
}

function play(scenario: Scenario, policy: Policy): Decision {
  const rehearsal = new Rehearsal(policy).say(scenario.prompt ?? "", {
    principal: samplePrincipal(scenario.as ?? "owner"),
  });
  for (const step of scenario.after ?? []) playStep(stepOf(step), rehearsal);
  if (scenario.restart) rehearsal.restart();
  return playStep(scenario, rehearsal);
}

export function playStep(step: Step, rehearsal: Rehearsal): Decision {
  return rehearsal.play(...callOf(step), step.result, step.answer);
}

function callOf({ run, op, target, tool = "exec", params }: Step): [tool: string, params: Params] {
  if (op) return [op, { target, ...params }];
  return [tool, run === undefined ? (params ?? {}) : { command: run, ...params }];
}

/** Adds a tool named after each operation, for vectors about operations that no built-in tool has. */
function withOperationTools(policy: Policy): Policy {
  const { operations, tools } = policy.knowledge;
  const added = Object.keys(operations).map((op) => [op, { does: { op, target: "target", content: "content" } }]);
  return { ...policy, knowledge: { ...policy.knowledge, tools: { ...Object.fromEntries(added), ...tools } } };
}
