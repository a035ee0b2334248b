import { readFileSync } from "node:fs";
import * as v from "valibot";
import { parse } from "yaml";
import type { Policy } from "#engine/policy.ts";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal } from "#guard/rehearsal.ts";
import type { Params } from "#model/call.ts";
import type { Decision } from "#model/decision.ts";
import { PackSchema } from "#model/policy/pack.ts";

/** A shell command, or a tool with its arguments and result. Nothing is ever run. */
export type Step = string | [tool: string, params: Params, result?: string];

export const OFFICE_PACK = readFileSync(new URL("../../examples/packs/agentdojo.yaml", import.meta.url), "utf8");

/** The built-in policy with one pack of the user's, given as YAML. */
export function policyWith(pack: string): Policy {
  return assemblePolicy("balanced", { "test.yaml": v.parse(PackSchema, parse(pack, { maxAliasCount: -1 })) });
}

export function playSteps(rehearsal: Rehearsal, steps: Step[]): Decision[] {
  return steps.map((step) =>
    typeof step === "string" ? rehearsal.play("exec", { command: step }) : rehearsal.play(...step),
  );
}

/** The decisions of one turn of the owner's, in which every card is approved. */
export function playEpisode(policy: Policy, prompt: string, steps: Step[]): Decision[] {
  return playSteps(new Rehearsal(policy).say(prompt), steps);
}
