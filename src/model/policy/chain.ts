import * as v from "valibot";
import { MatcherEntries, oneOrMany, PhraseSchema } from "./condition.ts";
import { VerdictEntries } from "./rule.ts";

/** What a variable can take from an effect. `carries` is whatever the data that it moves comes straight from. */
export const ATTRIBUTES = ["target", "host", "from", "carries", "op", "program", "tool"] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

/** What became of a call. `unanswered` is a card that timed out, was cancelled or could be shown to nobody. */
export const FATES = ["ran", "denied", "blocked", "unanswered"] as const;
export type Fate = (typeof FATES)[number];

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Nothing is remembered for longer, so no chain can span more. */
export const LONGEST_WINDOW_MS = 7 * UNIT_MS.d;

export function windowMs(within: string): number {
  return Number.parseInt(within, 10) * UNIT_MS[within.at(-1) as keyof typeof UNIT_MS];
}

const WindowSchema = v.pipe(
  v.string(),
  v.regex(/^[1-9]\d{0,5}[smhd]$/, "A window is a whole number and a unit, such as 90s, 10m, 2h or 7d."),
  v.check((within) => !(windowMs(within) > LONGEST_WINDOW_MS), "A window is at most 7d."),
);

const VariablesSchema = v.record(v.string(), v.picklist(ATTRIBUTES));

const EventEntries = {
  ...MatcherEntries,
  /** Each variable must share a value with this attribute. Paths also match when one lies within the other. */
  same: v.optional(VariablesSchema),
  /** Each variable must share no value with this attribute. */
  differs: v.optional(VariablesSchema),
  /** Only calls that ran, unless this says otherwise. Of a refused call, only the effects that it was refused for. */
  fate: v.optional(oneOrMany(v.picklist(FATES))),
};

const StepSchema = v.strictObject({
  name: v.string(),
  title: v.optional(PhraseSchema),
  ...EventEntries,
  /** Sets each variable from this attribute, for the steps that follow. */
  bind: v.optional(VariablesSchema),
  optional: v.optional(v.boolean()),
  /** May follow itself, as a copy of a copy does. */
  repeats: v.optional(v.boolean()),
  /** How many calls it takes. */
  count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(100))),
  /** Calls count only when their targets differ. */
  distinct: v.optional(v.boolean()),
});

/** A call that ends a monitor. */
const UnlessSchema = v.strictObject({
  ...EventEntries,
  /** Only while this step is the last one matched. */
  after: v.optional(v.string()),
});

/** Steps in order. The verdict falls on the call that takes the last one. */
export const ChainSchema = v.strictObject({
  ...VerdictEntries,
  effect: v.picklist(["ask", "block"]),
  title: v.optional(PhraseSchema),
  scope: v.picklist(["session", "principal"]),
  /** The longest time from the first step to the last. Calls in between do not count. */
  within: WindowSchema,
  steps: v.pipe(v.array(StepSchema), v.minLength(1), v.maxLength(12)),
  unless: v.optional(v.array(UnlessSchema)),
  /** An approval of the last step ends the monitor, so that the same question is not asked again. */
  once: v.optional(v.boolean()),
});

export type Chain = v.InferOutput<typeof ChainSchema>;
export type ChainStep = v.InferOutput<typeof StepSchema>;
export type ChainUnless = v.InferOutput<typeof UnlessSchema>;
