import { explain } from "#engine/conditions.ts";
import { findingOf } from "#engine/finding.ts";
import type { Scene } from "#engine/scene.ts";
import type { Cause, Finding } from "#model/decision.ts";
import type { Effect } from "#model/trace.ts";
import { type CompiledChain, candidatesOf } from "./chains.ts";
import { sourcesOf } from "./evidence.ts";
import { advance, type Event, hitsOf, type Monitor } from "./monitors.ts";

/** The call under judgment has no id yet. */
const THIS_CALL = "";

/**
 * What a chain says of a call, had it run after `earlier`: the calls that still wait for an answer, which may run
 * beside it. A chain that lies wholly within one call is left to the rules and relations.
 */
export function chainFinding(
  chain: CompiledChain,
  held: Monitor[],
  earlier: Event[],
  effects: Effect[],
  scene: Scene,
  at: number,
): Finding | undefined {
  const own = effects.map((effect): Event => ({ effect, scene, action_id: THIS_CALL, fate: "ran", at }));
  let monitors = held;
  for (const event of [...earlier, ...own]) {
    const candidate = candidatesOf(scene.policy)(event.effect.op).find((found) => found.chain === chain);
    const progress = candidate && advance(monitors, candidate, event);
    if (!progress) continue;
    monitors = progress.monitors;
    if (event.action_id !== THIS_CALL) continue;
    const [fullest] = progress.completed
      .map(([, monitor]) => monitor)
      .filter(({ matches, coarse }) => coarse || matches.some((match) => match.action_id !== THIS_CALL))
      .sort((a, b) => b.matches.length - a.matches.length || b.since - a.since);
    if (fullest) return describe(chain, fullest, effects, own.indexOf(event), scene);
  }
  return undefined;
}

function describe(chain: CompiledChain, monitor: Monitor, effects: Effect[], index: number, scene: Scene): Finding {
  const effect = effects[index] as Effect;
  const finding = findingOf(chain.source, "chain", effects, index, scene);
  // What a coarse monitor suspects may be coincidence.
  if (monitor.coarse) finding.verdict = "ask";
  finding.clauses = explain(chain.last.matcher, effect, scene);

  // A call that took two steps, as one that reads and packs does, is listed for the later.
  const earlier = monitor.matches.filter(({ action_id }) => action_id !== THIS_CALL && action_id !== NO_CALL);
  const steps = [...new Map(earlier.map((match) => [match.action_id, match])).values()];
  const others = sourcesOf(effect).causes?.filter((cause) => !steps.some((step) => step.action_id === cause.action_id));
  finding.causes = [
    ...(others ?? []),
    ...steps.map(({ action_id, step, value }): Cause => ({ action_id, step, value })),
  ];

  for (const name of chain.steps.flatMap(({ bind }) => bind.map(([variable]) => variable))) {
    finding.args[name] = monitor.bound[name]?.join(", ") ?? "…";
  }
  const start = monitor.matches.findLast(({ step }) => step === monitor.matches[0]?.step);
  finding.args.source = effect.borrowed?.from ?? start?.value ?? finding.args.source ?? "…";
  finding.args.count = String(hitsOf(monitor).length);
  return finding;
}

/** In place of an action's id, where a turn's own message brought the content. */
export const NO_CALL = "turn";
