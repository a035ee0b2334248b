import type { Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Actor } from "#model/call.ts";
import type { Finding } from "#model/decision.ts";
import type { MonitorScope } from "#model/monitors.ts";
import type { Fate } from "#model/policy/chain.ts";
import type { Effect } from "#model/trace.ts";
import { type CompiledChain, candidatesOf } from "./chains.ts";
import type { Conversations } from "./conversations.ts";
import { keyJoiner } from "./keys.ts";
import { advance, type Event } from "./monitors.ts";
import type { Overflow } from "./overflow.ts";
import { type SavedScopes, Scopes, type Watch } from "./scopes.ts";
import { chainFinding } from "./verdicts.ts";
import type { Deed } from "./waiting.ts";

export type SavedWatcher = Record<MonitorScope, SavedScopes>;

const sessionKey = keyJoiner();
const principalKey = keyJoiner();

interface Place {
  key: string;
  watch: Watch;
}

/** Brings each call to the monitors of its two scopes. */
export class Watcher {
  readonly #scopes: Record<MonitorScope, Scopes>;
  readonly #conversations: Conversations;

  constructor(conversations: Conversations, overflow: Overflow) {
    this.#conversations = conversations;
    this.#scopes = { session: new Scopes("session", overflow), principal: new Scopes("principal", overflow) };
  }

  hear({ action_id, call, effects }: Deed, fate: Fate, scene: Scene, at: number): void {
    const { policy } = scene;
    const placeOf = this.#placesOf(call, policy, at);
    for (const effect of effects) {
      const event = { effect, scene, action_id, fate, at };
      for (const candidate of candidatesOf(policy)(effect.op)) {
        const { id, scope, source } = candidate.chain;
        const { key, watch } = placeOf(scope);
        const progress = advance(watch.get(id), candidate, event);
        if (!progress) continue;
        const ended = source.once && fate === "ran" ? progress.completed.flat() : [];
        watch.set(
          id,
          progress.monitors.filter((monitor) => !ended.includes(monitor)),
        );
        this.#scopes[scope].keep(key, watch, policy, at);
      }
    }
  }

  /** The chains that these effects would complete, were the waiting calls to run first. It changes nothing. */
  check(effects: Effect[], waiting: Deed[], scene: Scene, at: number): Finding[] {
    const { call, policy } = scene;
    const ending: CompiledChain[] = [];
    for (const { op } of effects) {
      for (const { chain, steps } of candidatesOf(policy)(op))
        if (steps[0] === chain.last && !ending.includes(chain)) ending.push(chain);
    }
    const placeOf = this.#placesOf(call, policy, at);
    const findings: Finding[] = [];
    for (const chain of ending) {
      const { scope } = chain;
      const { key, watch } = placeOf(scope);
      const monitors = watch.get(chain.id) ?? [];
      if (monitors.length + waiting.length === 0) continue;
      const earlier = waiting.flatMap((deed) =>
        this.#keyOf(scope, deed.call) === key ? eventsOf(deed, scene, at) : [],
      );
      const finding = chainFinding(chain, monitors, earlier, effects, scene, at);
      if (finding) findings.push(finding);
    }
    return findings;
  }

  sweep(policy: Policy, now: number): void {
    for (const scopes of Object.values(this.#scopes)) scopes.sweep(policy, now);
  }

  save(): SavedWatcher {
    return { session: this.#scopes.session.save(), principal: this.#scopes.principal.save() };
  }

  restore(saved: SavedWatcher): void {
    for (const scopes of Object.values(this.#scopes)) scopes.restore(saved[scopes.kind]);
  }

  /** Finds each of an actor's two scopes once, when it is first needed. */
  #placesOf(actor: Actor, policy: Policy, at: number): (scope: MonitorScope) => Place {
    let session: Place | undefined;
    let principal: Place | undefined;
    const find = (scope: MonitorScope): Place => {
      const key = this.#keyOf(scope, actor);
      return { key, watch: this.#scopes[scope].get(key, policy, at) };
    };
    return (scope) => {
      if (scope === "session") session ??= find(scope);
      else principal ??= find(scope);
      return (scope === "session" ? session : principal) as Place;
    };
  }

  /** Each person has their own monitors, even in a shared chat. A subagent has those of its lineage's root. */
  #keyOf(scope: MonitorScope, actor: Actor): string {
    const { id, lineage } = actor.principal;
    if (scope === "session") return sessionKey(id, this.#conversations.keyOf(actor));
    return principalKey(this.#conversations.holderOf(actor), lineage[0] ?? "");
  }
}

function eventsOf({ action_id, call, effects }: Deed, present: Scene, at: number): Event[] {
  const scene = { ...present, call: { ...call, params: {} } };
  return effects.map((effect) => ({ effect, scene, action_id, fate: "ran", at }));
}
