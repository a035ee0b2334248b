import { Command } from "commander";
import { openStore } from "#cli/open-store.ts";
import { withProgress } from "#cli/progress.ts";
import { ownCommand } from "#cli/self.ts";
import { suggestExceptions } from "#guard/replay/suggest.ts";
import { type Language, makeVisible } from "#model/language.ts";
import type { Suggestion } from "#model/replay.ts";

/** Entries under one heading, so that the whole output is a pack. */
function entryFor({ sentence, approved, no_approver, allows, pack }: Suggestion, language: Language): string {
  const what = makeVisible(sentence[language]).replaceAll("\n", " ");
  const why = `Approved: ${approved}. Nobody could be asked: ${no_approver}. Recorded calls that it would allow: ${allows}.`;
  return `  # ${what}\n  # ${why}\n${pack.replace("exceptions:\n", "")}`;
}

async function suggest({ json }: { json?: boolean }): Promise<void> {
  const store = openStore();
  const folder = store.folder.packs;
  const suggestions = await withProgress("Reading the record", (onProgress) =>
    suggestExceptions(store, { onProgress }),
  );
  if (json) return console.log(JSON.stringify({ suggestions, folder }, null, 2));
  if (suggestions.length === 0) {
    return console.log("# Nothing to suggest: no ask keeps being approved, and none went without an approver.");
  }
  console.log(
    `exceptions:\n${suggestions.map((suggestion) => entryFor(suggestion, store.settings.language)).join("\n")}`,
  );
  console.error(`Save the entries that you want as a .yaml file in ${folder}.`);
  console.error(`To see their whole effect first: ${ownCommand("replay", "--pack", "FILE")}`);
}

export default new Command("suggest")
  .description("propose the narrowest exceptions for asks that you keep approving, or that nobody could answer")
  .option("--json", "print the suggestions as JSON")
  .addHelpText("after", "\nIt prints a pack and saves nothing.")
  .action(suggest);
