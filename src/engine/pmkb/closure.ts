import type { Policy } from "#engine/policy.ts";

/** PermissionClosure: the operations, and all that they imply. */
export function closureOf(operations: Iterable<string>, { knowledge }: Policy): Set<string> {
  const closure = new Set(operations);
  for (const op of closure) for (const implied of knowledge.operations[op]?.implies ?? []) closure.add(implied);
  return closure;
}
