import type { FileAnswers } from "./file-answers.ts";
import type { Origin } from "./trace.ts";

/** What the engine may ask of the world, and the answer to each. Every question has one string as its subject. */
export interface Answers extends FileAnswers {
  /** Where the session saw a target before this call. */
  origin: Origin;
}

export type Question = keyof Answers;

/** The engine's only window on the world. The guard records each answer, and replay gives it back. */
export type Observe = <Q extends Question>(question: Q, subject: string) => Answers[Q];

export type Observed = { [Q in Question]?: Record<string, Answers[Q]> };
