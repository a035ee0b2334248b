import * as v from "valibot";
import { PRINCIPAL_KINDS } from "#model/call.ts";
import { VERDICTS } from "#model/decision.ts";
import { LIMITS } from "#model/limits.ts";
import { type JournalRecord, RESOLUTIONS } from "#model/record.ts";

/** Well above what the guard writes, and well below what overflows the stack. */
const MOST_LEVELS = 4 * LIMITS.argumentDepth;

const Actor = {
  agent: v.string(),
  session: v.string(),
  parent_session: v.optional(v.string()),
  run_id: v.string(),
  principal: v.object({ id: v.string(), kind: v.picklist(PRINCIPAL_KINDS) }),
};

const Time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));

/** The fields that the index relies on. */
const BODIES: Record<string, v.GenericSchema> = {
  start: v.object({ writer: v.string(), pid: v.number() }),
  run: v.object({ ...Actor, prompt: v.string() }),
  decision: v.object({
    action_id: v.string(),
    micros: v.pipe(v.number(), v.minValue(0), v.maxValue(1e12)),
    expires_at: v.optional(Time),
    call: v.object({ ...Actor, tool: v.string() }),
    decision: v.object({
      action: v.picklist(VERDICTS),
      would: v.optional(v.picklist(VERDICTS)),
      rule_ids: v.array(v.string()),
      trace: v.object({ effects: v.array(v.object({ op: v.string(), target: v.string() })) }),
    }),
  }),
  resolution: v.object({ action_id: v.string(), resolution: v.picklist(RESOLUTIONS) }),
  result: v.object({ action_id: v.string(), status: v.string(), duration_ms: v.nullish(v.number()) }),
  gap: v.object({ lost: v.number(), since: Time, cause: v.string() }),
};

/** Anything can stand in a file. A line that fails here is counted and shown as unreadable, and stops nothing. */
export function isUnderstood(record: JournalRecord | undefined): record is JournalRecord {
  if (!record || !v.is(Time, record.at) || isDeeperThan(MOST_LEVELS, record)) return false;
  return !Object.hasOwn(BODIES, record.type) || v.is(BODIES[record.type] as v.GenericSchema, record.body);
}

function isDeeperThan(levels: number, value: object): boolean {
  if (levels === 0) return true;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof item === "object" && item !== null && isDeeperThan(levels - 1, item)) return true;
  }
  return false;
}
