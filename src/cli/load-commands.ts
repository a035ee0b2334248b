import { basename } from "node:path";
import type { Command } from "commander";

/** Each file's default export is the command of that name. Only the one called is loaded, which keeps `check` quick. */
export async function loadCommands(
  parent: Command,
  files: Record<string, () => Promise<unknown>>,
  called?: string,
): Promise<void> {
  const all = Object.entries(files);
  const named = all.filter(([file]) => basename(file, ".ts") === called);
  for (const [, load] of named.length > 0 ? named : all) {
    parent.addCommand(((await load()) as { default: Command }).default);
  }
}
