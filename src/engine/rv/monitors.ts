import { holds } from "#engine/conditions.ts";
import type { Scene } from "#engine/scene.ts";
import { hostOf } from "#engine/semantics/targets.ts";
import type { Cause } from "#model/decision.ts";
import type { Attribute, Fate } from "#model/policy/chain.ts";
import type { Effect } from "#model/trace.ts";
import type { Candidate, CompiledChain, Pattern, Step } from "./chains.ts";
import { overlaps } from "./paths.ts";

/** Of one chain in one scope. Past it, the oldest are merged. */
const MOST_MONITORS = 32;
/** Of a merged monitor's variable. Past it, the variable matches anything. */
const MOST_VALUES = 256;
/** Of a step that repeats, as evidence. */
const MOST_REPEATS = 8;

export interface Match extends Cause {
  op: string;
  at: number;
}

/** One way in which a chain has begun. It is plain data, and is replaced rather than changed. */
export interface Monitor {
  /** The last step that it took. */
  step: string;
  /** Null matches anything. */
  bound: Record<string, string[] | null>;
  matches: Match[];
  /** When its window opened. */
  since: number;
  /** The session in which it began. */
  session?: string;
  /** It stands for several monitors that there was no room for. */
  coarse?: true;
}

/** One effect of one call, as the monitors see it. */
export interface Event {
  effect: Effect;
  scene: Scene;
  action_id: string;
  fate: Fate;
  at: number;
}

export interface Progress {
  monitors: Monitor[];
  /** The monitors that the event took to the chain's end, each beside what it became. */
  completed: [before: Monitor, after: Monitor][];
}

const ATTRIBUTES: Record<Attribute, (event: Event) => (string | undefined)[]> = {
  target: ({ effect }) => [effect.target],
  host: ({ effect }) => [hostOf(effect.target)],
  from: ({ effect }) => effect.from ?? [],
  carries: ({ effect }) => effect.carries?.map(({ resource }) => resource) ?? [],
  op: ({ effect }) => [effect.op],
  program: ({ effect }) => [effect.program],
  tool: ({ scene }) => [scene.call.tool],
};

/** What an event does to one chain's monitors; nothing, in the usual case. The cost is bounded by their number. */
export function advance(held: Monitor[] | undefined, candidate: Candidate, event: Event): Progress | undefined {
  const { chain, steps, starters } = candidate;
  for (const pattern of held?.length ? candidate.patterns : starters) {
    if (fits(pattern, event)) return progress(held ?? [], chain, steps, event);
  }
  return undefined;
}

function progress(monitors: Monitor[], chain: CompiledChain, steps: Step[], event: Event): Progress {
  const taken = steps.filter((step) => fits(step, event));
  const enders = chain.unless.filter((ender) => fits(ender, event));
  const live = unexpired(monitors, chain, event.at).filter(
    (monitor) =>
      !enders.some((ender) => (ender.after ?? monitor.step) === monitor.step && links(ender, monitor, event)),
  );
  const fresh: Monitor = { step: "", bound: {}, matches: [], since: event.at, session: event.scene.call.session };
  const next = new Map(live.map((monitor) => [identityOf(monitor), monitor]));
  const completed: Progress["completed"] = [];
  for (const step of taken) {
    for (const monitor of step.follows < 0 ? [...live, fresh] : live) {
      const moved = mayTake(step, monitor, chain) && links(step, monitor, event) && take(step, monitor, event);
      if (!moved) continue;
      if (step === chain.last && hitsOf(moved).length >= step.count) completed.push([monitor, moved]);
      if (step === chain.last && step.count === 1) continue;
      const identity = identityOf(moved);
      const rival = next.get(identity);
      if (rival && step.count > 1 && hitsOf(rival).length > hitsOf(moved).length) continue;
      if (rival && step.count === 1 && rival.since > moved.since) continue;
      next.delete(identity);
      next.set(identity, rival && monitor === fresh ? withFirstOf(rival, moved, step) : moved);
    }
  }
  return { monitors: withinBound([...next.values()]), completed };
}

/** A count at the start of a chain slides: its oldest calls drop out one by one. */
export function unexpired(monitors: Monitor[], { window, steps }: CompiledChain, now: number): Monitor[] {
  return monitors.flatMap((monitor) => {
    if (!steps.some((step) => step.name === monitor.step)) return [];
    if (monitor.since + window > now) return monitor;
    if (monitor.matches[0]?.step !== monitor.step) return [];
    const matches = monitor.matches.filter((match) => match.at + window > now);
    return matches[0] ? { ...monitor, matches, since: matches[0].at } : [];
  });
}

/** The calls that took the monitor's last step. */
export function hitsOf({ step, matches }: Monitor): Match[] {
  return matches.filter((match) => match.step === step);
}

/** Whether the monitor has all the calls that its last step needs. */
export function isSatisfied(monitor: Monitor, step: Step): boolean {
  return monitor.coarse === true || hitsOf(monitor).length >= step.count;
}

/** A monitor of which only the step is known. */
export function coarseMonitor(step: Step, { steps }: CompiledChain, since: number): Monitor {
  const names = steps.slice(0, step.index + 1).flatMap(({ bind }) => bind.map(([name]) => [name, null]));
  return { step: step.name, bound: Object.fromEntries(names), matches: [], since, coarse: true };
}

function fits({ fates, matcher }: Pattern, { effect, scene, fate }: Event): boolean {
  return fates.includes(fate) && holds(matcher, effect, scene) === true;
}

function mayTake(step: Step, monitor: Monitor, { steps }: CompiledChain): boolean {
  const at = steps.find(({ name }) => name === monitor.step);
  if (!at) return true;
  if (at === step) return step.count > 1 || step.source.repeats === true;
  return at.index < step.index && at.index >= step.follows && isSatisfied(monitor, at);
}

function valuesOf(attribute: Attribute, event: Event): string[] {
  return ATTRIBUTES[attribute](event).filter((value) => value !== undefined);
}

/** A variable that only a skipped step would have bound sets no condition. */
function links({ same, differs }: Pattern, { bound, coarse }: Monitor, event: Event): boolean {
  const shares = ([name, attribute]: Pattern["same"][number]): boolean | undefined =>
    Object.hasOwn(bound, name)
      ? bound[name]?.some((held) => valuesOf(attribute, event).some((value) => overlaps(held, value)))
      : undefined;
  return same.every((link) => shares(link) !== false) && (coarse ?? differs.every((link) => shares(link) !== true));
}

function take(step: Step, monitor: Monitor, event: Event): Monitor | undefined {
  const { effect, action_id, at } = event;
  const binding = Object.fromEntries(step.bind.map(([name, attribute]) => [name, valuesOf(attribute, event)]));
  const moved: Monitor = { ...monitor, step: step.name, bound: { ...monitor.bound, ...binding } };
  let hits = hitsOf(moved);
  if (step.count > 1 && monitor.step === step.name) {
    // Calls count together only when they bind the same values, and one call counts once.
    if (identityOf(moved) !== identityOf(monitor) || hits.some((hit) => hit.action_id === action_id)) return undefined;
    if (step.source.distinct) hits = hits.filter((hit) => hit.value !== effect.target);
  }
  hits.push({ step: step.name, action_id, op: effect.op, value: effect.target, at });
  const earlier = monitor.matches.filter((match) => match.step !== step.name);
  moved.matches = [...earlier, ...hits.slice(-(step.count > 1 ? step.count : MOST_REPEATS))];
  if (!monitor.coarse && earlier.length === 0) moved.since = moved.matches[0]?.at ?? at;
  return moved;
}

const MOMENTS_MS = 120_000;

/** A chain that starts anew keeps, as evidence, the call that first started it in this session or moments ago. */
function withFirstOf({ matches: [first], session }: Monitor, renewed: Monitor, { count }: Step): Monitor {
  const isRelated = session === renewed.session || renewed.since - (first?.at ?? 0) < MOMENTS_MS;
  const keeps = first?.step === renewed.step && isRelated && count === 1;
  return keeps ? { ...renewed, matches: [first, ...renewed.matches] } : renewed;
}

const identities = new WeakMap<Monitor, string>();

function identityOf(monitor: Monitor): string {
  return identities.getOrInsertComputed(monitor, ({ step, bound }) => JSON.stringify([step, bound]));
}

/** Makes room by merging the oldest monitors that stand at one step, so that each still matches what it did. */
function withinBound(monitors: Monitor[]): Monitor[] {
  if (monitors.length <= MOST_MONITORS) return monitors;
  const excess = monitors.slice(0, -MOST_MONITORS / 2);
  const merged = [...Map.groupBy(excess, ({ step }) => step).values()].map((group) => group.reduce(merge));
  return [...merged, ...monitors.slice(excess.length)];
}

function merge(a: Monitor, b: Monitor): Monitor {
  const bound = Object.entries(a.bound).map(([name, values]) => {
    const union = values && b.bound[name] && [...new Set([...values, ...b.bound[name]])];
    return [name, union && union.length <= MOST_VALUES ? union : null];
  });
  return {
    step: a.step,
    bound: Object.fromEntries(bound),
    matches: [],
    since: Math.max(a.since, b.since),
    coarse: true,
  };
}
