import { operationOf } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { argumentsNamed } from "#engine/semantics/tools.ts";
import { MASK_START, MASKS } from "#model/mask.ts";
import type { Effect } from "#model/trace.ts";

const SEPARATOR = /&&|\|\||[;\n]/;
/** How far from a secret the rest of its pipeline is looked for, and how many secrets are looked at so closely. */
const REACH = 2000;
const MOST_WEIGHED = 50;

/**
 * The secrets that an effect writes or sends. In a command, one can get there through a pipe, a variable or a
 * here-document, so it counts for every effect, unless it plainly belongs to another part of the command.
 */
export function masksReaching(effect: Effect, effects: Effect[], content: string, scene: Scene): Set<string> {
  const masks = new Set(effect.target.match(MASKS));
  for (const { param, text } of content ? argumentsNamed(content.split(","), scene.call.params) : []) {
    if (!text.includes(MASK_START)) continue;
    let weighed = 0;
    for (const { 0: mask, index } of text.matchAll(MASKS)) {
      const isElsewhere =
        effect.span?.param === param &&
        weighed++ < MOST_WEIGHED &&
        belongsElsewhere(index, text, effect, effects, scene);
      if (!isElsewhere) masks.add(mask);
    }
  }
  return masks;
}

function belongsElsewhere(at: number, command: string, effect: Effect, effects: Effect[], { policy }: Scene): boolean {
  const before =
    command
      .slice(Math.max(0, at - REACH), at)
      .split(SEPARATOR)
      .at(-1) ?? "";
  const [after = ""] = command.slice(at, at + REACH).split(SEPARATOR, 1);
  const isBeside = ({ span }: Effect): boolean =>
    !!span && span.start < at + after.length && span.end > at - before.length;
  if (isBeside(effect)) return false;

  const variable = /\b([A-Z][A-Z\d_]*)=["']?$/.exec(before.slice(-100))?.[1];
  const isSet = variable !== undefined && /^\s*(?:export\s+)?\w+=/.test(before.slice(0, 200));
  if (variable && command.includes(`$${variable}`)) return false;
  if (isSet && command.split(variable).length === 2 && !effects.some(({ op }) => op === "env.read")) return true;
  const takes = ({ op }: Effect): boolean =>
    op === "file.write" || op === "net.fetch" || operationOf(policy, op).kind === "send";
  return effects.some((other) => isBeside(other) && takes(other));
}
