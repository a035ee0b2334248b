import { join } from "node:path";
import * as v from "valibot";
import type { DataFolder } from "#guard/data-folder.ts";
import { namesIn, textOf } from "#journal/layout.ts";
import { HEARTBEAT_MS, type Heartbeat } from "#model/record.ts";

/** A plugin that has missed three beats counts as gone. */
export const SILENCE_MS = 3 * HEARTBEAT_MS + 1000;

const HeartbeatSchema = v.object({
  stream: v.string(),
  at: v.number(),
  pid: v.number(),
  problems: v.array(v.object({ message: v.string() })),
});

/** The last heartbeat of every plugin that has not stopped in good order. */
export function readHeartbeats(folder: DataFolder): Heartbeat[] {
  return namesIn(folder.heartbeats).flatMap((name) => {
    try {
      const heartbeat = name.endsWith(".json") && JSON.parse(textOf(join(folder.heartbeats, name)) ?? "");
      return v.is(HeartbeatSchema, heartbeat) ? (heartbeat as Heartbeat) : [];
    } catch {
      return [];
    }
  });
}

/** The plugins that run now, for a caller that looks only once. */
export function freshHeartbeats(folder: DataFolder): Heartbeat[] {
  return readHeartbeats(folder).filter(({ at }) => Math.abs(Date.now() - at) < SILENCE_MS);
}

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
