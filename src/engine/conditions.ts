import type { Clause } from "#model/decision.ts";
import { type Condition, type Fact, listOf, type Matcher } from "#model/policy/condition.ts";
import type { Effect } from "#model/trace.ts";
import { FACTS, type FactReader } from "./facts.ts";
import { anyOf, type Test, wildcard } from "./pattern.ts";
import { operationOf, type Policy } from "./policy.ts";
import type { Scene } from "./scene.ts";

/** Null is "cannot tell": a fact that the condition needs is missing. */
export type Truth = boolean | null;

interface CompiledClause {
  fact: Fact;
  expected: string[];
  read: FactReader;
  test: Test;
}

export interface CompiledMatcher {
  /** As written, and in the order that fails soonest. */
  when: CompiledClause[];
  quickest: CompiledClause[];
  unless: CompiledClause[][];
}

export function compileMatcher({ when, unless }: Matcher): CompiledMatcher {
  const clauses = compileCondition(when);
  // Entries are looked up by operation, so those clauses nearly always hold.
  const isAboutOperation = ({ fact }: CompiledClause): number => Number(fact === "op" || fact === "kind");
  const quickest = clauses.toSorted((a, b) => isAboutOperation(a) - isAboutOperation(b));
  return { when: clauses, quickest, unless: listOf(unless).map(compileCondition) };
}

function compileCondition(condition: Condition): CompiledClause[] {
  return (Object.keys(condition) as Fact[]).flatMap((fact) => {
    const values = listOf<string | boolean>(condition[fact]).map(String);
    const groups = fact === "tags" ? values.map((tag) => [tag]) : [values];
    return groups.map((expected) => ({ fact, expected, read: FACTS[fact], test: anyOf(expected) }));
  });
}

/** An `unless` that cannot be told excuses nothing. */
export function holds({ quickest, unless }: CompiledMatcher, effect: Effect, scene: Scene): Truth {
  const truth = allHold(quickest, effect, scene);
  if (truth === false) return false;
  for (const condition of unless) if (allHold(condition, effect, scene) === true) return false;
  return truth;
}

function allHold(clauses: CompiledClause[], effect: Effect, scene: Scene): Truth {
  let truth: Truth = true;
  for (let index = 0; index < clauses.length; index++) {
    const { read, test } = clauses[index] as CompiledClause;
    const value = read(effect, scene);
    if (value === null) truth = null;
    else if (value === undefined || !(typeof value === "string" ? test(value) : value.some(test))) return false;
  }
  return truth;
}

/** Each clause with the value that it met, as evidence. */
export function explain({ when, unless }: CompiledMatcher, effect: Effect, scene: Scene): Clause[] {
  const describe = ({ fact, expected, read }: CompiledClause): Clause => {
    const value = read(effect, scene);
    return { fact, expected, observed: value === null ? null : listOf(value) };
  };
  return [...when.map(describe), ...unless.flat().map((clause) => ({ ...describe(clause), negated: true }))];
}

/** Looks entries up by operation, so that a call pays only for those that can match it. */
export function byOperation<T>(
  policy: Policy,
  entries: T[],
  conditionOf: (entry: T) => Condition,
): (op: string) => T[] {
  const index = new Map<string, T[]>();
  const allows = (patterns: Condition["op"], value: string): boolean =>
    !patterns ||
    listOf(patterns).some((pattern) => pattern === value || (pattern.includes("*") && wildcard(pattern)(value)));
  const select = (op: string): T[] =>
    entries.filter((entry) => {
      const condition = conditionOf(entry);
      return allows(condition.op, op) && allows(condition.kind, operationOf(policy, op).kind);
    });
  return (op) => index.getOrInsertComputed(op, select);
}
