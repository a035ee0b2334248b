import type { Call } from "#model/call.ts";
import type { Fate } from "#model/policy/chain.ts";
import type { Bodies } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";
import { dropWhere, renew } from "./bounded.ts";

const MOST_WAITING = 200;
/** A result can come long after its card ran out. */
const LATE_MS = 86_400_000;

/** A call as the fold needs it. */
export interface Deed {
  action_id: string;
  call: Omit<Call, "params">;
  effects: Effect[];
}

export interface Asked extends Deed {
  /** The effects that it was stopped for, by index. */
  stopped: number[];
  expires_at: number;
}

export function askedOf({ action_id, call, decision }: Bodies["decision"], expires_at: number): Asked {
  const { params: _, ...rest } = call;
  const stopped = decision.findings.filter(({ standing }) => standing === "decided").map(({ effect }) => effect);
  return { action_id, call: rest, effects: decision.trace.effects, stopped, expires_at };
}

/** What the monitors hear of a call that was stopped: all of it if it then ran, else what it was stopped for. */
export function deedOf({ action_id, call, effects, stopped }: Asked, fate: Fate): Deed {
  return { action_id, call, effects: effects.filter((_, index) => fate === "ran" || stopped.includes(index)) };
}

/** The calls whose card has no answer yet. They have moved nothing, but may still run beside the next call. */
export class Waiting {
  #calls = new Map<string, Asked>();

  /** Returns the call that there is no more room for, if any. */
  add(asked: Asked): Asked | undefined {
    return renew(this.#calls, asked.action_id, asked, MOST_WAITING)?.[1];
  }

  take(action_id: string): Asked | undefined {
    const asked = this.#calls.get(action_id);
    if (asked) this.#calls.delete(action_id);
    return asked;
  }

  at(time: number): Asked[] {
    return this.#calls.size === 0 ? [] : this.save().filter(({ expires_at }) => expires_at > time);
  }

  sweep(now: number): void {
    dropWhere(this.#calls, ({ expires_at }) => expires_at + LATE_MS <= now);
  }

  save(): Asked[] {
    return [...this.#calls.values()];
  }

  restore(saved: Asked[]): void {
    this.#calls = new Map(saved.map((asked) => [asked.action_id, asked]));
  }
}
