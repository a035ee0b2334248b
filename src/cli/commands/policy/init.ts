import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Argument, Command } from "commander";
import { openStore } from "#cli/open-store.ts";
import { withProgress } from "#cli/progress.ts";
import { ownCommand, SELF } from "#cli/self.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { packJsonSchema, settingsJsonSchema } from "#guard/policy/editor-schemas.ts";
import { packNames } from "#guard/policy/files.ts";
import { draftToolPack, unknownTools } from "#guard/replay/unknown-tools.ts";
import { replaceFile } from "#journal/replace-file.ts";
import { UserError } from "#model/user-error.ts";

const EXAMPLES = join(SELF.examples, "packs");

function writeFiles(example: string | undefined, json: boolean): void {
  const folder = dataFolder();
  const schemas = { "pack.schema.json": packJsonSchema(), "settings.schema.json": settingsJsonSchema() };
  for (const [name, schema] of Object.entries(schemas))
    replaceFile(join(folder.root, name), JSON.stringify(schema, null, 2));

  const pack = example ? join(EXAMPLES, `${example}.yaml`) : join(SELF.examples, "my-pack.yaml");
  const copies = [
    [pack, join(folder.packs, basename(pack)), "../pack.schema.json"],
    [join(SELF.examples, "settings.yaml"), folder.settings, "./settings.schema.json"],
  ] as const;
  const files = copies.map(([source, file, schema]) => {
    const written = !existsSync(file);
    if (written) replaceFile(file, `# yaml-language-server: $schema=${schema}\n${readFileSync(source, "utf8")}`);
    return { file, written };
  });
  const lines = files.map(({ file, written }) => (written ? `Wrote ${file}` : `Left ${file} as it is`));
  lines.push(`What you save there is in force within seconds. Check it with: ${ownCommand("policy", "lint")}`);
  console.log(json ? JSON.stringify({ files }, null, 2) : lines.join("\n"));
}

async function draftTools(json: boolean): Promise<void> {
  const store = openStore();
  const tools = await withProgress("Reading the record", (onProgress) => unknownTools(store, { onProgress }));
  if (json) return console.log(JSON.stringify({ tools, pack: draftToolPack(tools) }, null, 2));
  if (tools.length === 0) return console.log("# The policy describes every tool in the record.");
  console.log(draftToolPack(tools));
  console.error(`Correct the guesses, then save this as a .yaml file in ${store.folder.packs}.`);
}

export default new Command("init")
  .description("write a first pack and the settings file, with schemas for your editor")
  .addArgument(
    new Argument("[example]", "start from this example, which takes effect at once").choices(
      packNames(EXAMPLES).map((name) => basename(name, ".yaml")),
    ),
  )
  .option("--tools", "instead, print a draft pack for the unknown tools in the record")
  .option("--json", "print the result as JSON")
  .addHelpText("after", "\nIt never overwrites a pack or the settings.")
  .action((example: string | undefined, { tools, json = false }: { tools?: boolean; json?: boolean }) => {
    if (tools && example) throw new UserError("Give an example or --tools, not both.");
    return tools ? draftTools(json) : writeFiles(example, json);
  });
