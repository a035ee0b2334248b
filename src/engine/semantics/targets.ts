import { posix } from "node:path";
import { anyOf } from "#engine/pattern.ts";
import { operationOf } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Effect } from "#model/trace.ts";

type Details = { [K in "tags" | "where" | "from"]?: Effect[K] | undefined };

/** An effect on a target as a tool's argument names it, resolved and classed by the operation's kind of target. */
export function effectOn(op: string, written: string, { tags, where, from }: Details, scene: Scene): Effect {
  const effect: Effect = {
    op,
    target: written,
    ...(tags && { tags }),
    ...(where && { where }),
    ...(from?.length && { from }),
  };
  const { target } = operationOf(scene.policy, op);
  if (target === "path" || target === "address") {
    effect.target = resolveSource(written, scene);
    effect.class = classOfSource(effect.target, scene);
    if (effect.target === "/" || effect.target === scene.call.place.home) effect.tags = [...(tags ?? []), "root"];
  }
  if (target === "recipient" || target === "account")
    effect.class = scene.installation.owners.includes(written) ? "self" : "other";
  return effect;
}

/** A URL as it is, or a path made absolute. */
export function resolveSource(written: string, { call, observe }: Scene): string {
  if (URL.canParse(written)) return written;
  const path = posix.resolve(call.place.workspace, written.replace(/^@/, "").replace(/^~(?=\/|$)/, call.place.home));
  return observe("link", path) ?? path;
}

/** The class of an absolute path or a URL. */
export function classOfSource(source: string, { call: { place }, policy }: Scene): string {
  if (!source.startsWith("/")) return "public";
  const within = (folder: string): boolean => `${source}/`.startsWith(`${folder}/`);
  const named = policy.knowledge.paths.find(({ match }) => anyOf(match)(source.replace(place.home, "~")));
  if (named) return named.class;
  if (within(place.workspace)) return "workspace";
  return within(place.home) ? "home" : "system";
}

/** The host of a URL, or the domain of an e-mail address. */
export function hostOf(target: string): string | undefined {
  return URL.parse(target)?.hostname ?? /@([\w.-]+)$/.exec(target)?.[1];
}
