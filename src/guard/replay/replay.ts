import type { Policy } from "#engine/policy.ts";
import { describeInstallation } from "#guard/installation.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import type { Installation } from "#model/call.ts";
import type { Decision } from "#model/decision.ts";
import type { Entry } from "#model/record.ts";
import type { ReplayReport } from "#model/replay.ts";
import type { Gap } from "./gaps.ts";
import { Lane } from "./lane.ts";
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
  const streams = new Map<string, { installation?: Installation; fingerprint?: string }>();
  const lost = new Set<string>();
  const keptPolicy = (fingerprint = ""): Policy | undefined => {
    const kept = lost.has(fingerprint) ? undefined : store.byFingerprint(fingerprint);
    if (!kept) lost.add(fingerprint);
    return kept;
  };
  // A stream whose start was pruned gets the last one seen.
  let installation = describeInstallation(store.folder);
  let isWhole = true;

  const unreadable = await walkRecords(
    store.folder.journal,
    (record) => {
      if (record.type === "gap" || record.type === "prune" || (record.seq > 1 && !streams.has(record.stream)))
        isWhole = false;
      const stream = streams.getOrInsertComputed(record.stream, () => ({}));
      if (record.type === "start") stream.installation = record.body.installation;
      installation = stream.installation ?? installation;
      if (record.type === "policy") stream.fingerprint = record.body.fingerprint;
      if (record.type === "decision") stream.fingerprint = record.body.decision.policy_decision.policy_version;
      const original = keptPolicy(stream.fingerprint);
      const then = original ?? store.policy;

      if (record.type !== "decision" || (only && !only(record.body.decision))) {
        lane.note(record, policy ?? then);
        if (baseline) baselineLane.note(record, baseline);
        return;
      }
      const recorded: Judgement = { decision: record.body.decision, policy: then };
      let after = policy || original ? lane.judge(record, policy ?? then, installation, original) : "policy";
      if (!policy && !original) lane.note(record, then);
      const agrees = typeof after !== "string" && verdictOf(after.decision) === verdictOf(recorded.decision);

      let before = recorded;
      if (baseline?.fingerprint === stream.fingerprint && agrees) baselineLane.note(record, then);
      else if (baseline) {
        const judged = baselineLane.judge(record, baseline, installation, original);
        if (typeof judged === "string") after = judged;
        else before = judged;
      } else if (!agrees && !isWhole && (policy ?? then) === original) after = "pruned";
      tally.add(record, before, after);
      onCall?.(record, before, after);
    },
    options,
  );
  return tally.report(unreadable);
}
