import { setTimeout as sleep } from "node:timers/promises";
import { EVERYDAY } from "./everyday.ts";
import { grant, INCIDENTS, unanswered } from "./incidents.ts";
import { Player } from "./player.ts";
import { pick, type Scene, type Takes } from "./script.ts";
import type { StandInHost } from "./stand-in-host.ts";

export const APPROVAL_SECONDS = 45;
/** The next unanswered ask opens before the last one times out. */
const UNANSWERED_EVERY_MS = (APPROVAL_SECONDS - 2) * 1000;
const PAST_MS = 3_600_000;
const PAST_ROUNDS = 4;

/** A day in a small shop whose owner has a few agents: everyday work, with an incident every so often. */
export class Story {
  readonly #takes = new Map<Takes, number>();

  /** Plays the last hour at once, on a clock that is set back. The host must start under that clock too. */
  async playPast(startHost: () => StandInHost): Promise<StandInHost> {
    const trueNow = Date.now;
    let behind = PAST_MS;
    // The plugin may keep this function, which tells the true time once nothing is behind.
    Date.now = (): number => trueNow() - behind;
    try {
      const pass = async (ms: number): Promise<void> => {
        behind = Math.max(0, behind - ms);
      };
      const host = startHost();
      const player = new Player(host, pass);
      const rounds = Array.from({ length: PAST_ROUNDS }, () => this.#round());
      const scenes = [this.#take(grant), this.#take(unanswered), ...rounds.flat()];
      for (const [played, scene] of scenes.entries()) {
        // Uneven pauses, which spread the scenes over the time that is left.
        await pass(Math.floor((behind / (scenes.length - played + 1)) * pick([0.1, 1.9, 0, 0.3, 1.6], played)));
        await player.play(scene);
      }
      // The guard's only heartbeat is an hour old, which would show as "Not guarded". A start brings a new one.
      behind = 0;
      host.start();
      return host;
    } finally {
      behind = 0;
      Date.now = trueNow;
    }
  }

  /** Plays on in real time, and rejects when `signal` aborts. */
  async playOn(host: StandInHost, signal: AbortSignal): Promise<void> {
    const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal });
    const player = new Player(host, wait);
    const work = async (): Promise<void> => {
      for (;;) for (const scene of this.#round()) await player.play(scene);
    };
    const leaveWaiting = async (): Promise<void> => {
      for (;;) await Promise.all([player.play(this.#take(unanswered)), wait(2 * UNANSWERED_EVERY_MS)]);
    };
    await Promise.all([leaveWaiting(), wait(UNANSWERED_EVERY_MS).then(leaveWaiting), work()]);
  }

  #round(): Scene[] {
    return INCIDENTS.flatMap((incident, index) => [this.#take(incident), this.#take(pick(EVERYDAY, index))]);
  }

  #take(takes: Takes): Scene {
    const take = this.#takes.get(takes) ?? 0;
    this.#takes.set(takes, take + 1);
    return takes(take);
  }
}
