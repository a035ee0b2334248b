import { isUnresolved } from "#engine/facts.ts";
import { purposesOf } from "#engine/pmkb/tasks.ts";
import { operationOf } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { OPERATION_KINDS } from "#model/policy/rule.ts";
import { DATA_CLASSES, type Semantics, type Trace } from "#model/trace.ts";

/** SemanticEnhancer, local mode: the call as a whole, from its effects. */
export function describeCall({ effects }: Trace, scene: Scene): Semantics {
  const { principal, place } = scene.call;
  const entities: Semantics["entities"] = {};
  const labels: Semantics["labels"] = {};
  const label = (dimension: keyof typeof labels, value: string): void => {
    const values = labels[dimension];
    if (!values) labels[dimension] = [value];
    else if (!values.includes(value)) values.push(value);
  };
  let intent = "program.run";
  let weight = -1;
  let sensitivity = 0;
  let understood = 0;

  effects.forEach((effect, index) => {
    const { kind, target, dimension } = operationOf(scene.policy, effect.op);
    label("base", kind);
    label(dimension, effect.class ?? effect.op);
    if (effect.program) label("command", effect.program);
    if (target !== "name" && !entities[target]?.push(index)) entities[target] = [index];
    if (kind !== "unknown" && !isUnresolved(effect)) understood++;
    const data = effect.data ?? (target === "address" ? "public" : "internal");
    sensitivity = Math.max(sensitivity, DATA_CLASSES.indexOf(data));
    // The kinds are listed from least to most telling.
    const rank = OPERATION_KINDS.indexOf(kind);
    if (rank > weight) intent = effect.op;
    weight = Math.max(weight, rank);
  });

  const constraints: string[] = [];
  if (place.sandbox) constraints.push("sandbox");
  if (!principal.attended) constraints.push("unattended");
  if (principal.role !== "owner") constraints.push(principal.role);
  return {
    intent,
    purpose: purposesOf(intent, scene),
    entities,
    constraints,
    labels,
    classification: DATA_CLASSES[sensitivity] ?? "internal",
    confidence: effects.length === 0 ? 1 : Math.round((100 * understood) / effects.length) / 100,
  };
}
