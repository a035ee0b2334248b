import type { Policy } from "#engine/policy.ts";
import { Rehearsal, type Stage, samplePrincipal } from "#guard/rehearsal.ts";
import type { Ruling, TrialRequest } from "#model/replay.ts";
import { rulingOf } from "./tally.ts";

/** Judges one call in a new conversation. It is neither run nor recorded. */
export function tryCall(
  { tool, params, prompt = "", as = "owner" }: TrialRequest,
  policy: Policy,
  stage: Stage,
): Ruling {
  const { body } = new Rehearsal(policy, stage).say(prompt, { principal: samplePrincipal(as) }).judge(tool, params);
  return rulingOf({ decision: body.decision, policy });
}
