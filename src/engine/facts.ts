import type { Fact } from "#model/policy/condition.ts";
import type { Effect } from "#model/trace.ts";
import { isRequested } from "./pmkb/tasks.ts";
import { operationOf } from "./policy.ts";
import type { Scene } from "./scene.ts";
import { isWithin } from "./semantics/places/globs.ts";
import { classOfSource, hostOf } from "./semantics/targets.ts";

/** Undefined: the effect has no such fact. Null: it has one that could not be established. */
export type FactReader = (effect: Effect, scene: Scene) => string | string[] | undefined | null;

export function isUnresolved(effect: Effect): boolean {
  return effect.tags?.includes("unresolved") ?? false;
}

/** A path in the home folder goes by both spellings, so that a pack may use either. */
function spellings(target: string, home: string): string | string[] {
  return target.startsWith(`${home}/`) || target === home ? [target, `~${target.slice(home.length)}`] : target;
}

function protectedPart({ target }: Effect, { installation }: Scene): string | undefined {
  if (isWithin(target, installation.data_folder)) return "data";
  return installation.protected_ports.includes(Number(/\d+$/.exec(target)?.[0])) ? "port" : undefined;
}

/** How each word of a condition is read. */
export const FACTS: Record<Fact, FactReader> = {
  op: (effect) => effect.op,
  kind: (effect, { policy }) => operationOf(policy, effect.op).kind,
  target: (effect, { call }) => (isUnresolved(effect) ? null : spellings(effect.target, call.place.home)),
  host: (effect) => (isUnresolved(effect) ? null : hostOf(effect.target)),
  class: (effect) => effect.class ?? (isUnresolved(effect) ? null : undefined),
  tag: (effect) => effect.tags,
  tags: (effect) => effect.tags,
  from: (effect, scene) => effect.from?.map((source) => classOfSource(source, scene)),
  program: (effect) => effect.program,
  where: (effect) => effect.where ?? "host",
  origin: (effect) => effect.origin?.source,
  data: (effect) => effect.data,
  tool: (_, { call }) => call.tool,
  agent: (_, { call }) => call.agent,
  person: (_, { call }) => call.principal.id,
  principal: (_, { call }) => call.principal.kind,
  role: (_, { call }) => call.principal.role,
  profile: (_, { policy }) => policy.profile,
  attended: (_, { call }) => String(call.principal.attended),
  requested: (effect, scene) => String(isRequested(effect.op, scene)),
  task: (_, { history, call }) => [...history.tasksOf(call)],
  protected: protectedPart,
  exposed: (_, { history, call }) => String(history.isExposed(call)),
};
