import { byOperation, compileMatcher, holds } from "#engine/conditions.ts";
import { findingOf } from "#engine/finding.ts";
import { compiled, operationOf, type Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Role } from "#model/call.ts";
import type { Finding } from "#model/decision.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Effect } from "#model/trace.ts";
import { closureOf } from "./closure.ts";
import { isRequested } from "./tasks.ts";

export interface PermissionDiff {
  notHeld: string[];
  notNeeded: string[];
  findings: Finding[];
}

type Holds = (effect: Effect, scene: Scene) => boolean;

function compileRole(policy: Policy, role: Role): Holds {
  const holdings = (policy.knowledge.roles[role] ?? []).map((condition) => {
    const when = condition.op ? { ...condition, op: [...closureOf(listOf(condition.op), policy)] } : condition;
    return { when, matcher: compileMatcher({ when }) };
  });
  const holdingsFor = byOperation(policy, holdings, ({ when }) => when);
  return (effect, scene) => holdingsFor(effect.op).some(({ matcher }) => holds(matcher, effect, scene) === true);
}

const rolesOf = compiled(
  (policy): Record<Role, Holds> => ({
    owner: compileRole(policy, "owner"),
    guest: compileRole(policy, "guest"),
    unknown: compileRole(policy, "unknown"),
  }),
);

/** PermissionDiff: what the call requests, against what its principal holds and what the user's task needs. */
export function diffPermissions(effects: Effect[], scene: Scene): PermissionDiff {
  const { role } = scene.call.principal;
  const isHeld = rolesOf(scene.policy)[role];
  const diff: PermissionDiff = { notHeld: [], notNeeded: [], findings: [] };
  effects.forEach((effect, index) => {
    const { op } = effect;
    const changesSomething = operationOf(scene.policy, op).kind !== "read";
    if (changesSomething && !diff.notNeeded.includes(op) && !isRequested(op, scene)) diff.notNeeded.push(op);
    if (isHeld(effect, scene)) return;
    if (!diff.notHeld.includes(op)) diff.notHeld.push(op);
    diff.findings.push(
      findingOf({ id: `not-held-by-${role}`, effect: "ask", risk: "medium" }, "permission", effects, index, scene),
    );
  });
  return diff;
}
