import type { FileAnswers } from "./file-answers.ts";
import type { Borrowed, Carried, DataClass, Origin } from "./trace.ts";

/** What the engine may ask of the world, and the answer to each. Every question has one string as its subject. */
export interface Answers extends FileAnswers {
  /** Where the session saw a target before this call. */
  origin: Origin;
  /** What the named arguments repeat of text that the user did not write. The subject lists them, with commas. */
  borrowed: Borrowed | null;
  /** The private result that the named arguments, or a URL, quote. */
  quoted: (Carried & { data: DataClass }) | null;
}

export type Question = keyof Answers;

/** The engine's only window on the world. The guard records each answer, and replay gives it back. */
export type Observe = <Q extends Question>(question: Q, subject: string) => Answers[Q];

/** The answers that one call got about one subject. */
export interface Observation extends Partial<Answers> {
  subject: string;
}
