import { join } from "node:path";
import * as v from "valibot";
import { namesIn, textOf } from "#journal/layout.ts";
import { HEARTBEAT_MS, type Heartbeat } from "#model/record.ts";
import type { DataFolder } from "./data-folder.ts";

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
