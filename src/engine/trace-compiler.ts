import { MASK_START } from "#model/mask.ts";
import type { Operation } from "#model/policy/rule.ts";
import type { Effect, Trace } from "#model/trace.ts";
import { isUnresolved } from "./facts.ts";
import { operationOf } from "./policy.ts";
import { followData } from "./rv/flow.ts";
import { traceBorrowing, traceOrigin } from "./rv/provenance.ts";
import type { Scene } from "./scene.ts";

const SCRATCH = ["workspace", "generated", "temporary", "device"];

/** Adds where each target came from and what data moves, and names what is missing. */
export function compileTrace(effects: Effect[], scene: Scene): Trace {
  const missing = scene.call.principal.role === "unknown" ? ["principal"] : [];
  for (const effect of effects) {
    const operation = operationOf(scene.policy, effect.op);
    if (operation.kind === "unknown" && !missing.includes("operation")) missing.push("operation");
    if (isUnresolved(effect)) {
      if (!missing.includes("target")) missing.push("target");
      // Nobody names a host that has a secret in its name.
      if (operation.target === "address" && effect.target.includes(MASK_START)) effect.origin = { source: "none" };
      continue;
    }
    if (originMatters(effect, operation)) traceOrigin(effect, scene);
    traceBorrowing(effect, scene);
  }
  followData(effects, scene);
  return { effects, missing };
}

/** Looking around, and editing or running things in the workspace, are most calls, and need nobody's word. */
function originMatters({ op, class: place = "", tags }: Effect, { kind, target }: Operation): boolean {
  if (tags?.includes("downloaded") && kind === "execute") return true;
  if (target === "name") {
    return op === "package.install" || op === "credential.read" || !["read", "write", "execute"].includes(kind);
  }
  if (target !== "path") return true;
  if (SCRATCH.includes(place)) return place === "workspace" && (kind === "delete" || op === "file.move");
  return op !== "file.list" && (place !== "system" || (kind !== "read" && kind !== "execute"));
}
