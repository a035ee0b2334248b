import * as v from "valibot";
import type { Profile } from "#model/decision.ts";
import { ChainSchema } from "./chain.ts";
import { PhraseSchema } from "./condition.ts";
import { PathClassSchema, ProgramSchema } from "./program.ts";
import { ExceptionSchema, HoldingsSchema, OperationSchema, RelationSchema, RuleSchema, TaskSchema } from "./rule.ts";
import { ToolSchema } from "./tool.ts";

const SectionsSchema = v.strictObject({
  operations: v.record(v.string(), OperationSchema),
  /** By tool name; `*` in a name stands for any text. */
  tools: v.record(v.string(), ToolSchema),
  programs: v.record(v.string(), ProgramSchema),
  paths: v.array(PathClassSchema),
  /** Host names by class. A name covers its subdomains. */
  hosts: v.record(v.string(), v.array(v.string())),
  /** Hosts, recipients and accounts that count as named by the user; `*` stands for any text. */
  trusted: v.array(v.string()),
  roles: v.record(v.string(), HoldingsSchema),
  rules: v.array(RuleSchema),
  traces: v.array(TaskSchema),
  relations: v.array(RelationSchema),
  chains: v.array(ChainSchema),
  exceptions: v.array(ExceptionSchema),
  /** Reasons that belong to no rule. */
  messages: v.record(v.string(), PhraseSchema),
});

/** One policy file, built in or the user's. */
export const PackSchema = v.partial(v.strictObject({ version: v.literal(1), ...SectionsSchema.entries }));
export type Pack = v.InferOutput<typeof PackSchema>;

/** All packs merged. `sources` gives the file of each entry that has an id. */
export type Knowledge = v.InferOutput<typeof SectionsSchema> & { sources: Record<string, string> };

/** Everything that decides, apart from the engine's code. */
export interface PolicySource {
  profile: Profile;
  knowledge: Knowledge;
}
