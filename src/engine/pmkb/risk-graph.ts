import { byOperation, type CompiledMatcher, compileMatcher, explain, holds } from "#engine/conditions.ts";
import { findingOf } from "#engine/finding.ts";
import { compiled } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Finding } from "#model/decision.ts";
import { flatMap } from "#model/flat-map.ts";
import type { Relation } from "#model/policy/rule.ts";
import type { Effect } from "#model/trace.ts";

interface CompiledRelation {
  relation: Relation;
  first: CompiledMatcher;
  last: CompiledMatcher;
}

const relationsEndingIn = compiled((policy) => {
  const relations = policy.knowledge.relations.map((relation) => {
    const matchers = relation.of.map(compileMatcher);
    return { relation, first: matchers[0], last: matchers.at(-1) } as CompiledRelation;
  });
  return byOperation(policy, relations, ({ relation }) => relation.of.at(-1)?.when ?? {});
});

/** The RiskGraph: a call's effects are its nodes, and data flowing from one's target to another its edges. */
export function findCombinations(effects: Effect[], scene: Scene): Finding[] {
  if (effects.length < 2) return [];
  const candidates = new Set(flatMap(effects, (effect) => relationsEndingIn(scene.policy)(effect.op)));
  const findings: Finding[] = [];
  for (const candidate of candidates) {
    const [source, sink] = violation(candidate, effects, scene) ?? [];
    if (!source || !sink) continue;
    const finding = findingOf(candidate.relation, "relation", effects, effects.indexOf(sink), scene);
    finding.args.source = source.target;
    finding.clauses = explain(candidate.last, sink, scene);
    if (candidate.first !== candidate.last) finding.clauses.unshift(...explain(candidate.first, source, scene));
    findings.push(finding);
  }
  return findings;
}

type Pair = [source: Effect | undefined, sink: Effect | undefined];

function violation({ relation, first, last }: CompiledRelation, effects: Effect[], scene: Scene): Pair | undefined {
  const matching = (matcher: CompiledMatcher): Effect[] => effects.filter((effect) => holds(matcher, effect, scene));
  const sinks = matching(last);
  if (sinks.length === 0) return undefined;
  switch (relation.type) {
    case "aggregate":
      return new Set(sinks.map((sink) => sink.target)).size >= (relation.count ?? 2)
        ? [sinks[0], sinks.at(-1)]
        : undefined;
    case "exclusive":
      return [matching(first).find((source) => source !== sinks[0]), sinks[0]];
    case "toxic":
      return flowBetween(matching(first), new Set(sinks), effects);
  }
}

/** Follows the sources' data through the call's effects, in the order in which they happen. */
function flowBetween(sources: Effect[], sinks: Set<Effect>, effects: Effect[]): Pair | undefined {
  const carriers = new Map(sources.map((source) => [source.target, source]));
  for (const effect of effects) {
    const inputs = effect.op === "script.run" ? [effect.target, ...(effect.from ?? [])] : (effect.from ?? []);
    const source = inputs.map((input) => carriers.get(input)).find((found) => found && found !== effect);
    if (!source) continue;
    if (sinks.has(effect)) return [source, effect];
    carriers.set(effect.target, source);
  }
  return undefined;
}
