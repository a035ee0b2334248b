import type { Effect, Trace } from "#model/trace.ts";
import { isUnresolved } from "./facts.ts";
import { operationOf } from "./policy.ts";
import type { Scene } from "./scene.ts";

/** Adds where each target came from and what data moves, and names what is missing. */
export function compileTrace(effects: Effect[], scene: Scene): Trace {
  const missing = new Set<string>();
  if (scene.call.principal.role === "unknown") missing.add("principal");
  for (const effect of effects) {
    const { kind, target } = operationOf(scene.policy, effect.op);
    if (kind === "unknown") missing.add("operation");
    if (isUnresolved(effect)) missing.add("target");
    else if (kind !== "read" && target !== "name") effect.origin = scene.observe("origin", effect.target);
    if (effect.class === "credentials" || effect.class === "project-secrets") effect.data = "secret";
  }
  return { effects, missing: [...missing] };
}
