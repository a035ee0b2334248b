import type { Finding } from "#model/decision.ts";
import type { Rule } from "#model/policy/rule.ts";
import type { Effect } from "#model/trace.ts";
import type { Scene } from "./scene.ts";

/** What `entry` says of one effect. It stands as decided until the verdict stage ranks it. */
export function findingOf(
  entry: Pick<Rule, "id" | "effect" | "risk">,
  kind: Finding["kind"],
  effects: Effect[],
  index: number,
  { call }: Scene,
): Finding {
  const { target, op, program, origin, from } = effects[index] as Effect;
  const source = origin?.source === "untrusted" ? origin.from : from?.[0];
  const args = { target, op, tool: call.tool, program: program ?? call.tool, ...(source && { source }) };
  const finding: Finding = {
    id: entry.id,
    kind,
    verdict: entry.effect,
    risk: entry.risk,
    standing: "decided",
    effect: index,
    args,
  };
  if (origin?.source === "untrusted" && origin.action_id) {
    finding.causes = [{ action_id: origin.action_id, step: "source", value: target }];
  }
  return finding;
}
