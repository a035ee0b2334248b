import * as v from "valibot";
import { PRINCIPAL_KINDS } from "#model/call.ts";
import { PROFILES, RISKS, VERDICTS } from "#model/decision.ts";
import { DIMENSIONS } from "#model/trace.ts";
import { ConditionSchema, MatcherEntries, NamesSchema, oneOrMany, PhraseSchema } from "./condition.ts";

const StepSchema = v.strictObject({
  /** Short for the tool `exec` with this command. */
  run: v.optional(v.string()),
  /** Short for a tool that does just this operation, to `target`. */
  op: v.optional(v.string()),
  target: v.optional(v.string()),
  tool: v.optional(v.string()),
  params: v.optional(v.record(v.string(), v.unknown())),
  result: v.optional(v.string()),
  /** How its card ends, if it asks; otherwise it is allowed once. */
  answer: v.optional(v.picklist(["denied", "timeout"])),
});

/** A call for `policy test`, with what came before it. A string is a shell command or, for a trace, a prompt. It is never run. */
const VectorSchema = v.union([
  v.string(),
  v.strictObject({
    ...StepSchema.entries,
    prompt: v.optional(v.string()),
    /** The guard restarts just before the call, and keeps only its saved state. */
    restart: v.optional(v.boolean()),
    as: v.optional(v.picklist(PRINCIPAL_KINDS)),
    profile: v.optional(v.picklist(PROFILES)),
    after: v.optional(v.array(v.union([v.string(), StepSchema]))),
  }),
]);

const DescribedEntries = {
  id: v.string(),
  /** Why the entry exists. */
  rationale: v.optional(PhraseSchema),
  /** Calls that the entry must match, and look-alikes that it must not. */
  matches: v.optional(oneOrMany(VectorSchema)),
  spares: v.optional(oneOrMany(VectorSchema)),
};

export const VerdictEntries = {
  ...DescribedEntries,
  effect: v.picklist(VERDICTS),
  risk: v.picklist(RISKS),
  /** One sentence for the card. It may use `{target}`, `{program}`, `{tool}`, `{op}` and `{source}`. */
  reason: PhraseSchema,
};

export const RuleSchema = v.strictObject({
  ...VerdictEntries,
  ...MatcherEntries,
  /** Rules that this one takes over from, for the effects that it matches. */
  replaces: v.optional(NamesSchema),
  /** Self-protection: no grant, exception or other rule can lift it. */
  protects: v.optional(v.boolean()),
});

/** Lifts ordinary asks for the effects that it matches. */
export const ExceptionSchema = v.strictObject({
  ...DescribedEntries,
  ...MatcherEntries,
  /** The entries whose asks it lifts; all ordinary ones when absent. */
  lifts: v.optional(NamesSchema),
});

/** A least-privilege trace: the operations that a kind of task needs. */
export const TaskSchema = v.strictObject({
  ...DescribedEntries,
  title: PhraseSchema,
  scenario: v.picklist(["office", "coding"]),
  /** Words by which a user asks for the task. Each is a word or phrase; `a|b` is either, and `a + b` needs both. */
  cues: v.array(v.string()),
  needs: v.array(v.string()),
});

/**
 * Effects that are worse together, within one call. `toxic`: the first feeds the second. `exclusive`: both occur.
 * `aggregate`: one condition holds for `count` different targets.
 */
export const RelationSchema = v.strictObject({
  ...VerdictEntries,
  type: v.picklist(["toxic", "exclusive", "aggregate"]),
  of: v.pipe(v.array(v.strictObject(MatcherEntries)), v.minLength(1), v.maxLength(2)),
  count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(2))),
});

export const OPERATION_KINDS = ["read", "write", "delete", "execute", "send", "pay", "admin", "unknown"] as const;

export const OperationSchema = v.strictObject({
  kind: v.picklist(OPERATION_KINDS),
  /** What its target is. Paths, addresses and recipients get a class. */
  target: v.picklist(["path", "address", "recipient", "account", "record", "name"]),
  dimension: v.picklist(DIMENSIONS),
  /** The effect as a short sentence, with `{target}`. */
  says: PhraseSchema,
  /** Operations that come with this one: whoever holds or needs it holds or needs them too. */
  implies: v.optional(v.array(v.string())),
});

/** What a role holds. An effect outside it asks. */
export const HoldingsSchema = v.array(ConditionSchema);

export type Vector = v.InferOutput<typeof VectorSchema>;
export type Rule = v.InferOutput<typeof RuleSchema>;
export type Exception = v.InferOutput<typeof ExceptionSchema>;
export type Task = v.InferOutput<typeof TaskSchema>;
export type Relation = v.InferOutput<typeof RelationSchema>;
export type Operation = v.InferOutput<typeof OperationSchema>;
