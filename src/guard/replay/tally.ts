import type { Policy } from "#engine/policy.ts";
import { sayReason } from "#engine/wording.ts";
import type { Decision, Verdict } from "#model/decision.ts";
import type { Entry } from "#model/record.ts";
import { CHANGES, type Change, type ChangedCalls, type ReplayReport, type Ruling } from "#model/replay.ts";
import { GAPS, type Gap } from "./gaps.ts";

/** Of each kind of change, so that one kind never crowds out another. */
const MOST_ROWS = 200;
const SUBJECT_ROOM = 200;

/** A decision, and the policy that has the words for its reason. */
export interface Judgement {
  decision: Decision;
  policy: Policy;
}

export function verdictOf({ would, action }: Decision): Verdict {
  return would ?? action;
}

export function rulingOf({ decision, policy }: Judgement): Ruling {
  const { rule_ids, reason } = decision;
  const reasons = { en: sayReason(reason, policy, "en"), zh: sayReason(reason, policy, "zh") };
  return { verdict: verdictOf(decision), rule_ids, reasons };
}

function changeBetween(before: Verdict, after: Verdict): Change | "same" {
  if (after === before) return "same";
  if (after === "ask") return before === "block" ? "relaxed" : "asked";
  return after === "allow" ? "allowed" : "blocked";
}

/** Counts every call and lists the changed ones, in bounded memory. */
export class Tally {
  readonly #started = performance.now();
  readonly #counts = { same: 0, allowed: 0, relaxed: 0, blocked: 0, asked: 0, cannot_tell: 0 };
  readonly #rows = new Map<Change, Map<string, ChangedCalls>>();
  #unlisted = 0;

  add({ at, body: { call, action_id } }: Entry<"decision">, before: Judgement, after: Judgement | Gap): void {
    const isGap = typeof after === "string";
    const change = isGap ? "cannot_tell" : changeBetween(verdictOf(before.decision), verdictOf(after.decision));
    this.#counts[change]++;
    if (change === "same") return;

    const { findings, trace } = isGap || change === "allowed" ? before.decision : after.decision;
    const target = trace.effects[findings[0]?.effect ?? 0]?.target ?? "";
    const subject = (typeof call.params.command === "string" ? call.params.command : target).slice(0, SUBJECT_ROOM);
    const rows = this.#rows.getOrInsertComputed(change, () => new Map());
    const key = JSON.stringify([call.tool, subject, before.decision.rule_ids, isGap ? after : after.decision.rule_ids]);
    const earlier = rows.get(key);
    if (earlier) Object.assign(earlier, { count: earlier.count + 1, action_id, at });
    else if (rows.size >= MOST_ROWS) this.#unlisted++;
    else {
      const outcome = isGap ? { missing: GAPS[after] } : { after: rulingOf(after) };
      rows.set(key, {
        change,
        count: 1,
        action_id,
        at,
        tool: call.tool,
        subject,
        before: rulingOf(before),
        ...outcome,
      });
    }
  }

  report(unreadable: number): ReplayReport {
    return {
      calls: Object.values(this.#counts).reduce((sum, count) => sum + count),
      counts: this.#counts,
      changes: CHANGES.flatMap((change) =>
        [...(this.#rows.get(change)?.values() ?? [])].sort((a, b) => b.count - a.count || b.at - a.at),
      ),
      unlisted: this.#unlisted,
      unreadable,
      seconds: Math.round(performance.now() - this.#started) / 1000,
    };
  }
}
