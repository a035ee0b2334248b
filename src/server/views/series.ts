import { SILENCE_MS } from "#guard/heartbeats.ts";
import type { Series } from "#model/api.ts";
import type { Heartbeat } from "#model/record.ts";
import type { Database } from "#server/index/database.ts";
import { BUCKET_WIDTHS, type StreamRow } from "#server/index/schema.ts";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const MOST_BUCKETS = 150;
const STEPS = [1 / 6, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 360, 720, 1440].map((minutes) => minutes * MINUTE);

interface Bucket {
  slot: number;
  allow: number;
  ask: number;
  block: number;
  micros: number;
  max_micros: number;
}

/** Verdicts and latency over a span. Without one: the time since the first action, from five minutes to a day. */
export function seriesOf(database: Database, heartbeats: Heartbeat[], span: { from?: number; to?: number }): Series {
  const { to = Date.now() } = span;
  const [first] = database.column<number | null>("SELECT min(start) FROM buckets WHERE width = ?", BUCKET_WIDTHS[0]);
  const { from = Math.max(to - DAY, Math.min(first ?? to, to - 5 * MINUTE)) } = span;
  const least = (to - from) / MOST_BUCKETS;
  const step = STEPS.find((size) => size >= least) ?? Math.ceil(least / DAY) * DAY;
  const start = from - (from % step);

  const rows = database.all<Bucket>(
    `SELECT CAST((start - ?1) / ?2 AS INT) AS slot, sum(allow) AS allow, sum(ask) AS ask, sum(block) AS block,
       sum(micros) AS micros, max(max_micros) AS max_micros
     FROM buckets WHERE width = ?3 AND start BETWEEN ?1 AND ?4 GROUP BY slot`,
    ...[start, step, BUCKET_WIDTHS.findLast((width) => step % width === 0) as number, to],
  );
  const bySlot = new Map(rows.map((row) => [row.slot, row]));
  const spells = guardedSpells(database, heartbeats);

  const series: Series = { time: [], allow: [], ask: [], block: [], mean_micros: [], max_micros: [] };
  for (let slot = 0, at = start; at <= to; slot++, at += step) {
    const bucket = bySlot.get(slot);
    const nothing = spells.some(([began, ended]) => began < at + step && ended >= at) ? 0 : null;
    series.time.push(at / 1000);
    series.allow.push(bucket?.allow ?? nothing);
    series.ask.push(bucket?.ask ?? nothing);
    series.block.push(bucket?.block ?? nothing);
    series.mean_micros.push(bucket ? Math.round(bucket.micros / (bucket.allow + bucket.ask + bucket.block)) : null);
    series.max_micros.push(bucket?.max_micros ?? null);
  }
  return series;
}

/** When each plugin ran. One that did not stop in good order is taken at its last heartbeat's word. */
function guardedSpells(database: Database, heartbeats: Heartbeat[]): [began: number, ended: number][] {
  const beats = new Map(heartbeats.map(({ stream, at }) => [stream, at + SILENCE_MS]));
  return database
    .all<StreamRow>("SELECT * FROM streams WHERE writer = 'plugin'")
    .map(({ stream, first_at, last_at }) => [first_at, Math.max(last_at, beats.get(stream) ?? 0)]);
}
