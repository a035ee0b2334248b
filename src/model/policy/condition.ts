import * as v from "valibot";
import { PRINCIPAL_KINDS, ROLES } from "#model/call.ts";
import { PROFILES } from "#model/decision.ts";
import { DATA_CLASSES, LOCATIONS, ORIGINS } from "#model/trace.ts";

export type OneOrMany<T> = T | T[];

export function oneOrMany<T>(item: v.GenericSchema<T>): v.GenericSchema<OneOrMany<T>> {
  return v.union([item, v.array(item)]);
}

export function listOf<T>(value: OneOrMany<T> | undefined): T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export const NamesSchema = oneOrMany(v.string());
export const PhraseSchema = v.union([v.string(), v.strictObject({ en: v.string(), zh: v.string() })]);

/** Every fact must have one of the listed values. `*` in a value stands for any text, and `\*` for a star. */
export const ConditionSchema = v.partial(
  v.strictObject({
    op: NamesSchema,
    /** The operation's kind, such as `read` or `send`. */
    kind: NamesSchema,
    /** A leading `~` is the home folder. */
    target: NamesSchema,
    /** The host of a URL, or the domain of an e-mail address. */
    host: NamesSchema,
    class: NamesSchema,
    /** Any one of these tags. */
    tag: NamesSchema,
    /** All of these tags. */
    tags: NamesSchema,
    /** The class of any path or URL that flows into the target. */
    from: NamesSchema,
    program: NamesSchema,
    where: oneOrMany(v.picklist(LOCATIONS)),
    origin: oneOrMany(v.picklist(ORIGINS)),
    data: oneOrMany(v.picklist(DATA_CLASSES)),
    tool: NamesSchema,
    agent: NamesSchema,
    /** The principal's id. */
    person: NamesSchema,
    principal: oneOrMany(v.picklist(PRINCIPAL_KINDS)),
    role: oneOrMany(v.picklist(ROLES)),
    profile: oneOrMany(v.picklist(PROFILES)),
    attended: v.boolean(),
    /** Whether a task that the user's words ask for needs the operation. */
    requested: v.boolean(),
    /** A trace that the user's words ask for. */
    task: NamesSchema,
    /** The target is in the guard's data folder, or is the gateway's or the dashboard's port. */
    protected: v.picklist(["data", "port"]),
    /** Whether the session has read untrusted content. */
    exposed: v.boolean(),
  }),
);

export type Condition = v.InferOutput<typeof ConditionSchema>;
export type Fact = keyof Condition;

/** Holds when `when` does and no condition under `unless` does. */
export const MatcherEntries = { when: ConditionSchema, unless: v.optional(oneOrMany(ConditionSchema)) };

export interface Matcher {
  when: Condition;
  unless?: OneOrMany<Condition> | undefined;
}
