import type { Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Actor } from "#model/call.ts";
import type { Finding } from "#model/decision.ts";
import type { MonitorScope } from "#model/monitors.ts";
import type { Fate } from "#model/policy/chain.ts";
import type { Effect } from "#model/trace.ts";
import { type CompiledChain, candidatesOf } from "./chains.ts";
import type { Conversations } from "./conversations.ts";
import { advance, type Event } from "./monitors.ts";
import type { Overflow } from "./overflow.ts";
import { type SavedScopes, Scopes, type Watch } from "./scopes.ts";
import { chainFinding } from "./verdicts.ts";
import type { Deed } from "./waiting.ts";

export type SavedWatcher = Record<MonitorScope, SavedScopes>;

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
    const places: Partial<Record<MonitorScope, Place>> = {};
    for (const effect of effects) {
      const event = { effect, scene, action_id, fate, at };
      for (const candidate of candidatesOf(policy)(effect.op)) {
        const { id, scope, once } = candidate.chain.source;
        places[scope] ??= this.#placeOf(scope, call, policy, at);
        const { key, watch } = places[scope];
        const progress = advance(watch.get(id), candidate, event);
        if (!progress) continue;
        const ended = once && fate === "ran" ? progress.completed.flat() : [];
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
    const ending = new Set<CompiledChain>();
    for (const { op } of effects) {
      for (const { chain, steps } of candidatesOf(policy)(op)) if (steps[0] === chain.last) ending.add(chain);
    }
    const places: Partial<Record<MonitorScope, Place>> = {};
    const findings: Finding[] = [];
    for (const chain of ending) {
      const { scope } = chain.source;
      places[scope] ??= this.#placeOf(scope, call, policy, at);
      const { key, watch } = places[scope];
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

  #placeOf(scope: MonitorScope, actor: Actor, policy: Policy, at: number): Place {
    const key = this.#keyOf(scope, actor);
    return { key, watch: this.#scopes[scope].get(key, policy, at) };
  }

  /** Each person has their own monitors, even in a shared chat. A subagent has those of its lineage's root. */
  #keyOf(scope: MonitorScope, actor: Actor): string {
    const { id, lineage } = actor.principal;
    if (scope === "session") return `${id} · ${this.#conversations.keyOf(actor)}`;
    return `${this.#conversations.holderOf(actor)} · ${lineage[0]}`;
  }
}

function eventsOf({ action_id, call, effects }: Deed, present: Scene, at: number): Event[] {
  const scene = { ...present, call: { ...call, params: {} } };
  return effects.map((effect) => ({ effect, scene, action_id, fate: "ran", at }));
}
