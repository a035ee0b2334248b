import type { Policy } from "#engine/policy.ts";
import { type Intake, intakeOf } from "#engine/rv/intake.ts";
import type { Answers, Question } from "#model/observation.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Bodies } from "#model/record.ts";
import type { Origin } from "#model/trace.ts";
import type { Judgement } from "./tally.ts";

export type IsStale = (question: Question, answer: Answers[Question]) => boolean;

/**
 * The guard answered where a target came from, and what a call quotes, from earlier results as the policy then saw
 * them. The record does not hold those results, so where another policy sees them differently, the answers are void.
 */
export class StaleAnswers {
  /** Calls whose result would have been kept out, or trusted differently. */
  readonly #calls: RecentMap<string, true>;
  /** By conversation, the questions that such a result might have answered in place of another. */
  readonly #questions: RecentMap<string, Set<Question>>;

  constructor(capacity: number) {
    this.#calls = new RecentMap(capacity);
    this.#questions = new RecentMap(capacity);
  }

  note(
    conversation: string,
    { action_id, call, decision }: Bodies["decision"],
    original: Policy,
    now: Judgement,
  ): void {
    if (decision.action === "block") return;
    const before = intakeOf(call.tool, decision.trace.effects, original);
    const after = intakeOf(call.tool, now.decision.trace.effects, now.policy);
    if (now.decision.action === "block" || before?.trust !== after?.trust) this.#calls.set(action_id, true);
    const doubt = (...questions: Question[]): void =>
      void this.#questions.set(conversation, new Set([...(this.#questions.get(conversation) ?? []), ...questions]));
    if (vouching(before) !== vouching(after)) doubt("origin", "borrowed");
    if (before?.data !== after?.data) doubt("quoted");
  }

  within(conversation: string): IsStale {
    return (question, answer) => {
      const { action_id, source } = (answer ?? {}) as Partial<Origin>;
      // The user's own words outrank any result, and what stood in no result still stands in none.
      if (source === "user" || source === "none") return false;
      return this.#calls.has(action_id ?? "") || (this.#questions.get(conversation)?.has(question) ?? false);
    };
  }
}

/** Which part of a result vouches for a target. */
function vouching(intake: Intake | undefined): string {
  return intake?.trust === "trusted" ? "*" : intake?.trust === "records" ? intake.fields.join() : "";
}
