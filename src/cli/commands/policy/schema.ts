import { Command } from "commander";
import { packJsonSchema, settingsJsonSchema } from "#guard/policy/editor-schemas.ts";

export default new Command("schema")
  .description("print the JSON Schema of a pack, for editors")
  .option("--settings", "print that of settings.yaml instead")
  .action(({ settings }: { settings?: boolean }) =>
    console.log(JSON.stringify(settings ? settingsJsonSchema() : packJsonSchema(), null, 2)),
  );
