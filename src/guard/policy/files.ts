import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type * as v from "valibot";
import type { DataFolder } from "#guard/data-folder.ts";
import { parseYaml, refused, TOO_LARGE, YAML_LIMITS, type YamlFile } from "./yaml-file.ts";

const READ_ADVICE: Record<string, string> = {
  ENOENT: "There is no such file.",
  EACCES: "The guard may not read it. Check its owner and mode.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "The file is not UTF-8 text. Save it again as UTF-8.",
};

/** The names of the packs in a folder, in order. Editors' locks and swap files start with `.`, `#` or `~`. */
export function packNames(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })) return [];
  return readdirSync(folder)
    .filter((name) => /^[^.#~].*\.ya?ml$/i.test(name))
    .sort();
}

/** Changes whenever the file, or the file that it links to, does. */
export function stampOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? [stats.ino, stats.size, stats.ctimeMs, stats.nlink].join() : "";
  } catch (error) {
    return String(error);
  }
}

/** Says why a file of this size is not to be read, if there is a reason. */
export type Objection = (file: string, bytes: number) => string | undefined;

export function readYaml<T>(file: string, schema: v.GenericSchema<T>, objection?: Objection): YamlFile<T> {
  try {
    const stats = statSync(file);
    // Reading a pipe or a device would never end.
    if (!stats.isFile()) return refused(file, "This is not a plain file.");
    const refusal = stats.size > YAML_LIMITS.bytes ? TOO_LARGE : objection?.(file, stats.size);
    if (refusal) return refused(file, refusal);
    return parseYaml(file, new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)), schema);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    return refused(file, READ_ADVICE[code] ?? message);
  }
}

/** Self-protection covers the data folder. Whatever can be changed from elsewhere, the agent could change. */
export function withinAgentsReach(file: string, folder: DataFolder, workspaces: string[]): string | undefined {
  const real = realpathSync(file);
  const isIn = (parent: string): boolean => stampOf(parent) !== "" && real.startsWith(join(realpathSync(parent), sep));
  const workspace = workspaces.find(isIn);
  if (workspace) return `It lies in the agent's workspace, ${workspace}, so it is not loaded. Keep it outside.`;
  if (!isIn(folder.root))
    return `It links to ${real}, which the agent could change. Put a copy here in place of the link.`;
  if (statSync(real).nlink > 1) return "It has a hard link, through which the agent could change it. Put a copy here.";
  return undefined;
}
