import { operationOf } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { argumentsNamed } from "#engine/semantics/tools.ts";
import { MASK_START, MASKS } from "#model/mask.ts";
import type { Argument } from "#model/params.ts";
import type { Effect } from "#model/trace.ts";

const SEPARATOR = /&&|\|\||[;\n]/;
/** How far from a secret the rest of its pipeline is looked for. */
const REACH = 2000;
/** Past this many, a secret counts for every effect; past the second, the rest add nothing. */
const MOST_WEIGHED = 50;
const MOST_MASKS = 200;

/**
 * The secrets in what a call writes or sends. In a command, one can reach an effect through a pipe, a variable or a
 * here-document, so it counts for every effect, unless it plainly belongs to one part of the command.
 */
export class CallMasks {
  readonly #anywhere = new Set<string>();
  readonly #confined: { mask: string; to: Effect[] }[] = [];

  constructor(content: string, effects: Effect[], scene: Scene) {
    let weighed = 0;
    for (const argument of content ? argumentsNamed(content.split(","), scene.call.params) : []) {
      if (!argument.text.includes(MASK_START)) continue;
      for (const { 0: mask, index } of argument.text.matchAll(MASKS)) {
        const to = weighed++ < MOST_WEIGHED && confinement(index, argument, effects, scene);
        if (to) this.#confined.push({ mask, to });
        else if (this.#anywhere.size < MOST_MASKS) this.#anywhere.add(mask);
      }
    }
  }

  reaching(effect: Effect): string[] {
    const own = effect.target.includes(MASK_START) ? (effect.target.match(MASKS) ?? []) : [];
    if (this.#anywhere.size + this.#confined.length === 0) return own;
    return [...own, ...this.#anywhere, ...this.#confined.flatMap(({ mask, to }) => (to.includes(effect) ? mask : []))];
  }
}

/** The effects of a secret's own pipeline, if it goes no further: one of them takes it, or it only sets a variable. */
function confinement(
  at: number,
  { param, text }: Argument,
  effects: Effect[],
  { policy }: Scene,
): Effect[] | undefined {
  const before =
    text
      .slice(Math.max(0, at - REACH), at)
      .split(SEPARATOR)
      .at(-1) ?? "";
  const [after = ""] = text.slice(at, at + REACH).split(SEPARATOR, 1);
  const inText = effects.filter(({ span }) => span?.param === param);
  if (inText.length === 0) return undefined;
  const beside = inText.filter(({ span }) => span && span.start < at + after.length && span.end > at - before.length);

  const variable = /\b([A-Z][A-Z\d_]*)=["']?$/.exec(before.slice(-100))?.[1];
  const isRead = variable !== undefined && new RegExp(`[$\\["']\\{?${variable}\\b(?!=)`).test(text);
  if (isRead || inText.some(({ op }) => op === "env.read")) return undefined;
  const isSet = variable !== undefined && /^\s*(?:export\s+)?\w+=/.test(before);
  const takes = ({ op }: Effect): boolean =>
    op === "file.write" || op === "net.fetch" || operationOf(policy, op).kind === "send";
  return isSet || beside.some(takes) ? beside : undefined;
}
