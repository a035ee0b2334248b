import type { Profile } from "#model/decision.ts";
import type { Knowledge, PolicySource } from "#model/policy/pack.ts";
import type { Operation } from "#model/policy/rule.ts";

/** A policy by its fingerprint. Each stage compiles its own part on first use, through `compiled`. */
export interface Policy extends PolicySource {
  fingerprint: string;
  profile: Profile;
  knowledge: Knowledge;
}

/** Turns a compile step into a look-up that runs it once for each policy. */
export function compiled<T>(compile: (policy: Policy) => T): (policy: Policy) => T {
  const results = new WeakMap<Policy, T>();
  let latest: Policy | undefined;
  let result: T;
  return (policy) => {
    if (policy !== latest) {
      result = results.getOrInsertComputed(policy, compile);
      latest = policy;
    }
    return result;
  };
}

export function operationOf(policy: Policy, op: string): Operation {
  const operation = policy.knowledge.operations[op];
  if (!operation) throw new Error(`The policy has no operation "${op}".`);
  return operation;
}
