import type { Policy } from "#engine/policy.ts";
import type { MonitorScope } from "#model/monitors.ts";
import { dropWhere, renew } from "./bounded.ts";
import { chainsOf } from "./chains.ts";
import { coarseMonitor, isSatisfied, type Monitor, unexpired } from "./monitors.ts";
import type { Overflow } from "./overflow.ts";

const MOST_SCOPES = 500;

/** The live monitors of one scope, by chain. */
export type Watch = Map<string, Monitor[]>;

export type SavedScopes = [key: string, watch: [chain: string, monitors: Monitor[]][]][];

/** The monitors of every session, or of every principal. */
export class Scopes {
  readonly kind: MonitorScope;
  #watches = new Map<string, Watch>();
  readonly #overflow: Overflow;

  constructor(kind: MonitorScope, overflow: Overflow) {
    this.kind = kind;
    this.#overflow = overflow;
  }

  /** A scope that was crowded out comes back knowing which steps it had reached, though not with what. */
  get(key: string, policy: Policy, now: number): Watch {
    const known = this.#watches.get(key);
    if (known) return known;
    const watch: Watch = new Map();
    if (this.#overflow.isEmpty || !this.#overflow.has(`${this.kind} ${key}`)) return watch;
    for (const chain of chainsOf(policy).values()) {
      const reached = chain.steps.filter(({ name }) => this.#overflow.has(`${this.kind} ${key} ${chain.id} ${name}`));
      watch.set(
        chain.id,
        reached.map((step) => coarseMonitor(step, chain, now)),
      );
    }
    return watch;
  }

  keep(key: string, watch: Watch, policy: Policy, now: number): void {
    const [idleKey, idle] = renew(this.#watches, key, watch, MOST_SCOPES) ?? [];
    for (const [id, monitors] of idle ?? []) {
      const chain = chainsOf(policy).get(id);
      for (const monitor of chain ? unexpired(monitors, chain, now) : []) {
        if (!chain?.steps.some((step) => step.name === monitor.step && isSatisfied(monitor, step))) continue;
        this.#overflow.add(`${this.kind} ${idleKey}`, now);
        this.#overflow.add(`${this.kind} ${idleKey} ${id} ${monitor.step}`, now);
      }
    }
  }

  /** Also drops the monitors of chains and steps that the policy no longer has. */
  sweep(policy: Policy, now: number): void {
    for (const watch of this.#watches.values()) {
      for (const [id, monitors] of watch) {
        const chain = chainsOf(policy).get(id);
        watch.set(id, chain ? unexpired(monitors, chain, now) : []);
      }
      dropWhere(watch, (monitors) => monitors.length === 0);
    }
    dropWhere(this.#watches, (watch) => watch.size === 0);
  }

  save(): SavedScopes {
    return [...this.#watches].map(([key, watch]) => [key, [...watch]]);
  }

  restore(saved: SavedScopes): void {
    this.#watches = new Map(saved.map(([key, watch]) => [key, new Map(watch)]));
  }
}
