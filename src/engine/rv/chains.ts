import { byOperation, type CompiledMatcher, compileMatcher } from "#engine/conditions.ts";
import { compiled } from "#engine/policy.ts";
import {
  type Attribute,
  type Chain,
  type ChainStep,
  type ChainUnless,
  type Fate,
  windowMs,
} from "#model/policy/chain.ts";
import { listOf } from "#model/policy/condition.ts";

type Variables = [name: string, attribute: Attribute][];

/** What a step, or a call that ends a monitor, asks of an effect. */
export interface Pattern {
  matcher: CompiledMatcher;
  fates: Fate[];
  same: Variables;
  differs: Variables;
}

export interface Step extends Pattern {
  source: ChainStep;
  name: string;
  index: number;
  count: number;
  bind: Variables;
  /** The nearest earlier step that cannot be skipped; -1 where this step can start a monitor. */
  follows: number;
}

export interface CompiledChain {
  source: Chain;
  id: string;
  scope: Chain["scope"];
  window: number;
  steps: Step[];
  last: Step;
  unless: (Pattern & { after: string | undefined })[];
}

/** A chain's steps that an operation can take, the latest first. */
export interface Candidate {
  chain: CompiledChain;
  steps: Step[];
  /** Those that can start a monitor, and all that can change one. */
  starters: Step[];
  patterns: Pattern[];
}

function compilePattern(step: ChainStep | ChainUnless): Pattern {
  return {
    matcher: compileMatcher(step),
    fates: listOf<Fate>(step.fate ?? "ran"),
    same: Object.entries(step.same ?? {}),
    differs: Object.entries(step.differs ?? {}),
  };
}

function compileChain(source: Chain): CompiledChain {
  const steps = source.steps.map((step, index) => ({
    ...compilePattern(step),
    source: step,
    name: step.name,
    index,
    count: step.count ?? 1,
    bind: Object.entries(step.bind ?? {}),
    follows: source.steps.slice(0, index).findLastIndex((earlier) => !earlier.optional),
  }));
  const unless = (source.unless ?? []).map((step) => ({ ...compilePattern(step), after: step.after }));
  return {
    source,
    id: source.id,
    scope: source.scope,
    window: windowMs(source.within),
    steps,
    last: steps.at(-1) as Step,
    unless,
  };
}

export const chainsOf = compiled(
  ({ knowledge }) => new Map(knowledge.chains.map((chain) => [chain.id, compileChain(chain)])),
);

/** By operation, so that a call pays only for the steps that it could take. */
export const candidatesOf = compiled((policy) => {
  const chains = [...chainsOf(policy).values()].map((chain) => ({
    chain,
    stepsFor: byOperation(policy, chain.steps.toReversed(), (step) => step.source.when),
  }));
  const select = (op: string): Candidate[] =>
    chains.flatMap(({ chain, stepsFor }) => {
      const steps = stepsFor(op);
      const patterns = [...steps, ...chain.unless];
      return patterns.length > 0
        ? { chain, steps, starters: steps.filter(({ follows }) => follows < 0), patterns }
        : [];
    });
  const index = new Map<string, Candidate[]>();
  return (op: string): Candidate[] => index.getOrInsertComputed(op, select);
});
