import type { Effect } from "#model/trace.ts";

export function hasTag(effect: Effect, tag: string): boolean {
  return effect.tags?.includes(tag) ?? false;
}

/** The list is replaced, since effects share theirs with the policy and with each other. */
export function addTag(effect: Effect, tag: string): void {
  if (!hasTag(effect, tag)) effect.tags = [...(effect.tags ?? []), tag];
}

export function isUrl(source: string): boolean {
  return source[0] !== "/" && source.includes("://");
}
