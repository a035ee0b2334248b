import * as v from "valibot";
import { MatcherEntries } from "./condition.ts";
import { VerdictEntries } from "./rule.ts";

export const ChainSchema = v.strictObject({
  ...VerdictEntries,
  scope: v.picklist(["session", "principal"]),
  steps: v.array(v.strictObject({ name: v.string(), ...MatcherEntries })),
});

export type Chain = v.InferOutput<typeof ChainSchema>;
