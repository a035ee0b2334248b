import { compileMatcher, explain, holds } from "#engine/conditions.ts";
import { isUnresolved } from "#engine/facts.ts";
import { findingOf } from "#engine/finding.ts";
import { compiled } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Finding, GrantScope } from "#model/decision.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Effect } from "#model/trace.ts";

/** A card has room to state this many. */
const MOST_SCOPES = 2;

/** Operations whose target does not say what was approved. */
const UNNAMEABLE = new Set(["unknown.syntax", "unknown.code", "unknown.limit", "code.run"]);

const exceptionsOf = compiled(({ knowledge }) =>
  knowledge.exceptions.map((exception) => ({ exception, matcher: compileMatcher(exception) })),
);

export function isOrdinaryAsk({ verdict, kind }: Finding): boolean {
  return verdict === "ask" && (kind === "rule" || kind === "relation" || kind === "permission");
}

/** The grant or exception that answers an ordinary ask, if there is one. */
export function liftFor(ask: Finding, effects: Effect[], scene: Scene): Finding | undefined {
  const effect = effects[ask.effect] as Effect;
  const lift = (id: string, kind: Finding["kind"]): Finding =>
    findingOf({ id, effect: "allow", risk: "low" }, kind, effects, ask.effect, scene);

  const grant = scene.history.grants.covering(effect, ask.id, scene);
  if (grant) return lift(grant.id, "grant");
  for (const { exception, matcher } of exceptionsOf(scene.policy)) {
    if (exception.lifts && !listOf(exception.lifts).includes(ask.id)) continue;
    if (holds(matcher, effect, scene))
      return { ...lift(exception.id, "exception"), clauses: explain(matcher, effect, scene) };
  }
  return undefined;
}

/** What "allow always" would grant for these asks; nothing where it could not be both narrow and stated in full. */
export function offerFor(asks: Finding[], effects: Effect[]): GrantScope[] | undefined {
  const scopes = new Map<string, GrantScope>();
  for (const ask of asks) {
    const effect = effects[ask.effect] as Effect;
    if (!isOrdinaryAsk(ask) || isUnresolved(effect) || UNNAMEABLE.has(effect.op)) return undefined;
    const { op, target } = effect;
    scopes.getOrInsert(`${op} ${target}`, { op, target, rules: [] }).rules.push(ask.id);
  }
  return scopes.size <= MOST_SCOPES ? [...scopes.values()] : undefined;
}
