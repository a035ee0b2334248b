import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { ConditionSchema, PhraseSchema } from "#model/policy/condition.ts";
import { PackSchema } from "#model/policy/pack.ts";
import { SettingsFileSchema } from "#model/settings.ts";

/** The JSON Schema of a pack, for editors. Names of operations, classes and rules are left to `policy lint`. */
export function packJsonSchema(): JsonSchema {
  return toJsonSchema(PackSchema, {
    definitions: { condition: ConditionSchema, phrase: PhraseSchema },
    errorMode: "ignore",
  });
}

export function settingsJsonSchema(): JsonSchema {
  return toJsonSchema(SettingsFileSchema);
}
