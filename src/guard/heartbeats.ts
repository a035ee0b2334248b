import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HEARTBEAT_MS, type Heartbeat } from "#model/record.ts";
import type { DataFolder } from "./data-folder.ts";

/** A busy gateway may miss a few beats. */
const FRESH_MS = 5 * HEARTBEAT_MS;

/** The heartbeats of the plugins that are loaded now. */
export function freshHeartbeats({ heartbeats }: DataFolder): Heartbeat[] {
  return globSync("*.json", { cwd: heartbeats }).flatMap((name) => {
    try {
      const beat: Heartbeat = JSON.parse(readFileSync(join(heartbeats, name), "utf8"));
      return Math.abs(Date.now() - beat.at) < FRESH_MS ? [beat] : [];
    } catch {
      // Its plugin has just stopped.
      return [];
    }
  });
}
