import { basename, join } from "node:path";
import type { Policy } from "#engine/policy.ts";
import type { Problem } from "#model/api.ts";
import type { Profile } from "#model/decision.ts";
import { type Pack, PackSchema } from "#model/policy/pack.ts";
import { resolveSettings, type Settings, SettingsFileSchema } from "#model/settings.ts";
import { UserError } from "#model/user-error.ts";
import { assemblePolicy } from "./assemble.ts";
import { describeProblem } from "./fault.ts";
import { type Objection, packNames, readYaml } from "./files.ts";
import { lintPacks, namesDefinedBy } from "./lint.ts";
import type { YamlFile } from "./yaml-file.ts";

/** All packs together. Reading them holds up the gateway. */
const FOLDER_BYTES = 512_000;

/** By file name. */
export type Packs = Record<string, Pack>;
export type PackFiles = Map<string, YamlFile<Pack>>;

/** What packs are tried on top of. A `PolicyStore` is one. */
export interface InForce {
  policy: { profile: Profile };
  userPacks: Packs;
}

export interface Draft {
  /** Absent when there are problems. */
  packs?: Packs;
  problems: Problem[];
  /** The packs in force that the files stand in for. */
  replaces: string[];
}

export function readPackFolder(folder: string, objection: Objection): PackFiles {
  let room = FOLDER_BYTES;
  const whileThereIsRoom: Objection = (file, bytes) => {
    if (bytes > room)
      return `With this one the packs are larger than ${FOLDER_BYTES / 1000} kB together. Shorten them.`;
    room -= bytes;
    return objection(file, bytes);
  };
  return new Map(packNames(folder).map((name) => [name, readYaml(join(folder, name), PackSchema, whileThereIsRoom)]));
}

export function readPacks(files: string[]): PackFiles {
  const names = files.map((file) => basename(file));
  const isUnique = (name: string): boolean => names.indexOf(name) === names.lastIndexOf(name);
  return new Map(files.map((file) => [isUnique(basename(file)) ? basename(file) : file, readYaml(file, PackSchema)]));
}

/**
 * The packs that would be in force with these files saved. A file stands in for a pack of the same name, and for
 * one whose entries it defines again: it is taken for an edited copy.
 */
export function draftPacks(files: PackFiles, inForce: Packs = {}): Draft {
  const added: Packs = Object.fromEntries([...files].flatMap(([name, { value }]) => (value ? [[name, value]] : [])));
  const defined = new Set(Object.values(added).flatMap(namesDefinedBy));
  const [replaced = [], others = []] = [true, false].map((wanted) =>
    Object.entries(inForce).filter(
      ([name, pack]) => wanted === (files.has(name) || namesDefinedBy(pack).some((defines) => defined.has(defines))),
    ),
  );
  const packs = Object.fromEntries([...others, ...Object.entries(added)].sort(([a], [b]) => (a < b ? -1 : 1)));
  const problems = [...files.values()].flatMap((file) => file.problems);
  for (const [name, faults] of lintPacks(packs)) {
    problems.push(...faults.map((fault) => files.get(name)?.locate(fault) ?? { file: name, message: fault.message }));
  }
  return { packs: problems.length === 0 ? packs : undefined, problems, replaces: replaced.map(([name]) => name) };
}

/** The policy with these pack files added to what is in force, or to the built-in policy alone. Faults are thrown. */
export function policyWith(
  files: string[],
  inForce?: InForce,
  profile: Profile | undefined = inForce?.policy.profile,
): Policy {
  const { packs, problems } = draftPacks(readPacks(files), inForce?.userPacks);
  if (!packs) throw new UserError(problems.map(describeProblem).join("\n"));
  return assemblePolicy(profile, packs);
}

export function readSettings(file: string, objection?: Objection): { settings?: Settings; problems: Problem[] } {
  const { value, problems, locate } = readYaml(file, SettingsFileSchema, objection);
  const settings = value && resolveSettings(value);
  if (typeof settings !== "string") return { settings, problems };
  return {
    problems: [locate({ path: ["llm"], message: `"llm" needs "${settings}", which its preset does not give.` })],
  };
}
