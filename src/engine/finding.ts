import type { Finding } from "#model/decision.ts";
import type { Rule } from "#model/policy/rule.ts";
import type { Effect } from "#model/trace.ts";
import { sourcesOf } from "./rv/evidence.ts";
import type { Scene } from "./scene.ts";

/** What `entry` says of one effect. It stands as decided until the verdict stage ranks it. */
export function findingOf(
  entry: Pick<Rule, "id" | "effect" | "risk">,
  kind: Finding["kind"],
  effects: Effect[],
  index: number,
  { call }: Scene,
): Finding {
  const effect = effects[index] as Effect;
  const { target, op, program = call.tool } = effect;
  const { source, causes } = sourcesOf(effect);
  const args: Finding["args"] = { target, op, tool: call.tool, program };
  if (source) args.source = source;
  return {
    id: entry.id,
    kind,
    verdict: entry.effect,
    risk: entry.risk,
    standing: "decided",
    effect: index,
    args,
    causes,
  };
}
