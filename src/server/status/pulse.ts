import { SILENCE_MS } from "#guard/heartbeats.ts";

/**
 * Tells how long ago a time stamp was last seen to change, on a clock that never jumps. So neither a jump nor a
 * container's own idea of the time makes the living look dead, or the dead alive.
 */
export class Pulse {
  readonly #seen = new Map<string, { stamp: number; heard: number }>();

  isAlive(name: string, stamp: number): boolean {
    const now = performance.now();
    const seen = this.#seen.getOrInsert(name, { stamp, heard: now - Math.abs(Date.now() - stamp) });
    if (seen.stamp !== stamp) Object.assign(seen, { stamp, heard: now });
    return now - seen.heard < SILENCE_MS;
  }
}
