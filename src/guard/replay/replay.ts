import type { Policy } from "#engine/policy.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import type { Decision } from "#model/decision.ts";
import type { Entry, JournalRecord } from "#model/record.ts";
import type { ReplayReport } from "#model/replay.ts";
import type { Gap } from "./gaps.ts";
import { Lane } from "./lane.ts";
import { Streams } from "./streams.ts";
import { type Judgement, Tally, verdictOf } from "./tally.ts";
import { type Pacing, walkRecords } from "./walk.ts";

export interface ReplayOptions extends Pacing {
  /** The policy to judge by. Without one, each call is judged by the policy that decided it. */
  policy?: Policy;
  /** The policy to compare with. Without one, verdicts are compared with the record. */
  baseline?: Policy;
  /** Calls that it passes over keep their recorded verdicts, and are not counted. */
  only?: (decision: Decision) => boolean;
  onCall?: (entry: Entry<"decision">, before: Judgement, after: Judgement | Gap) => void;
}

/** Judges the record again, and says what changes. It writes nothing. */
export async function replay(store: PolicyStore, options: ReplayOptions = {}): Promise<ReplayReport> {
  const { policy, baseline, only, onCall } = options;
  const tally = new Tally();
  const [lane, baselineLane] = [new Lane(), new Lane()];
  const streams = new Streams(store);

  const visit = (record: JournalRecord): void => {
    const then = streams.follow(record);
    const tried = policy ?? then.policy;
    const pass = (): void => {
      lane.note(record, tried ?? store.policy);
      if (baseline) baselineLane.note(record, baseline);
    };
    if (record.type !== "decision" || (only && !only(record.body.decision))) {
      pass();
      return;
    }
    if (!tried) pass();

    let before: Judgement = { decision: record.body.decision, policy: then.policy ?? store.policy };
    let after = tried ? lane.judge(record, tried, then) : "policy";
    const isAsRecorded = typeof after !== "string" && verdictOf(after.decision) === verdictOf(before.decision);
    if (!baseline) {
      if (!isAsRecorded && !streams.isWhole && tried === then.policy) after = "pruned";
    } else if (isAsRecorded && baseline.fingerprint === then.policy?.fingerprint) {
      // The record already says what the baseline would, which spares most calls a second judging.
      baselineLane.note(record, baseline);
    } else {
      const judged = baselineLane.judge(record, baseline, then);
      if (typeof judged === "string") after = judged;
      else before = judged;
    }
    tally.add(record, before, after);
    onCall?.(record, before, after);
  };
  return tally.report(await walkRecords(store.folder.journal, visit, options));
}
