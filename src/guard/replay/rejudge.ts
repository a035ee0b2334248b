import { isDeepStrictEqual } from "node:util";
import { applyAdvice } from "#engine/advice.ts";
import { askBecause } from "#engine/fault.ts";
import { judge, judgeTrace } from "#engine/judge.ts";
import { compiled, type Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { fingerprintOf } from "#guard/policy/assemble.ts";
import type { Decision } from "#model/decision.ts";
import type { Answers, Observe, Question } from "#model/observation.ts";
import type { Bodies } from "#model/record.ts";
import { ORIGINS } from "#model/trace.ts";
import type { Gap } from "./gaps.ts";
import type { IsStale } from "./stale-answers.ts";
import { verdictOf } from "./tally.ts";

/** The engine did not judge these calls, or not with all its memory. They keep their recorded verdict. */
const UNJUDGED = new Set(["too-large", "guard-fault", "catching-up"]);

/** Questions with few answers. Where the verdict is the same for each, the one that was not recorded is not needed. */
const POSSIBLE: { [Q in Question]?: Answers[Q][] } = {
  origin: ORIGINS.toReversed().map((source) => ({ source })),
  borrowed: [
    null,
    ...(["untrusted", "local"] as const).flatMap((source) =>
      (["link", "address", "words"] as const).map((shape) => ({ source, shape, value: "" })),
    ),
  ],
  quoted: [null, ...(["internal", "sensitive"] as const).map((data) => ({ data, resource: "" }))],
};

/** Names the parts of a policy that turn arguments into a trace. */
const readingOf = compiled(({ knowledge: { operations, tools, programs, paths, hosts, trusted } }) =>
  fingerprintOf(JSON.stringify([operations, tools, programs, paths, hosts, trusted])),
);

class Unrecorded extends Error {}

/** All that surrounds the call. */
export interface Circumstances extends Omit<Scene, "call" | "observe"> {
  /** The policy that decided at the time, if it was kept. */
  original: Policy | undefined;
  isStale: IsStale;
}

/** Judges a recorded call again, seeing the world only through the answers in its record. */
export function rejudge(body: Bodies["decision"], circumstances: Circumstances): Decision | Gap {
  const faults = body.decision.findings.filter(({ kind }) => kind === "fault");
  if (faults.some(({ id }) => UNJUDGED.has(id))) return body.decision;
  try {
    const local = underEveryAnswer(body, circumstances);
    if (typeof local === "string") return local;
    const advised = body.llm ? applyAdvice(local, body.llm, circumstances.policy) : local;
    // The guard's own troubles at the time, such as a full disk, are no matter of policy.
    return faults.reduce(
      (decision, { id, args }) => (decision.rule_ids.includes(id) ? decision : askBecause(decision, id, args)),
      advised,
    );
  } catch (error) {
    return error instanceof Unrecorded ? "answer" : "policy";
  }
}

function underEveryAnswer(body: Bodies["decision"], circumstances: Circumstances): Decision | Gap {
  const { policy, history, installation, now, original, isStale } = circumstances;
  /** Which of its possible answers each open question gets. */
  const guesses = new Map<Question, number>();
  let lacking: Gap = "answer";
  const observed = new Map(body.observed.map((observation) => [observation.subject, observation]));
  const observe: Observe = (question, subject) => {
    const answer = observed.get(subject)?.[question];
    if (answer !== undefined) {
      if (!isStale(question, answer)) return answer as never;
      lacking = "result";
    }
    const possible = POSSIBLE[question];
    if (!possible) throw new Unrecorded();
    return possible[guesses.getOrInsert(question, 0)] as never;
  };
  const scene: Scene = { call: body.call, policy, history, installation, now, observe };

  const { trace } = body.decision;
  const isReadAlike = body.cut && original && readingOf(original) === readingOf(policy);
  const decide = (): Decision => (isReadAlike ? judgeTrace(trace, scene) : judge(scene));
  const decision = decide();
  if (body.cut && !isDeepStrictEqual(JSON.parse(JSON.stringify(decision.trace)), trace)) return "cut";
  while (advance(guesses)) if (verdictOf(decide()) !== verdictOf(decision)) return lacking;
  return decision;
}

/** Moves to the next combination of guesses, as an odometer does; false after the last. */
function advance(guesses: Map<Question, number>): boolean {
  for (const [question, index] of guesses) {
    const next = (index + 1) % (POSSIBLE[question]?.length ?? 1);
    guesses.set(question, next);
    if (next > 0) return true;
  }
  return false;
}
