import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Policy } from "#engine/policy.ts";
import type { DataFolder } from "#guard/data-folder.ts";
import type { Problem } from "#model/api.ts";
import { RecentMap } from "#model/recent-map.ts";
import { DEFAULT_SETTINGS, type Settings } from "#model/settings.ts";
import { assemblePolicy } from "./assemble.ts";
import { type Objection, packNames, stampOf, withinAgentsReach } from "./files.ts";
import { keepLastGood, keepPolicy, keptLastGood, keptPolicy, type LastGood } from "./kept.ts";
import { lintPacks } from "./lint.ts";
import { type PackFiles, type Packs, readPackFolder, readSettings } from "./load.ts";
import { agentWorkspaces } from "./workspaces.ts";

const CACHED_POLICIES = 16;

/** The policy and settings in force, and every policy that ever was. It writes nothing until `keep` is called. */
export class PolicyStore {
  policy: Policy;
  settings: Settings;
  userPacks: Packs;
  problems: Problem[] = [];
  readonly folder: DataFolder;
  readonly #earlier = new RecentMap<string, Policy>(CACHED_POLICIES);
  #stamp: string;
  #keeping = false;
  #isKept = false;

  constructor(folder: DataFolder) {
    this.folder = folder;
    this.#stamp = this.#takeStamp();
    ({ settings: this.settings, packs: this.userPacks } = this.#load(() => keptLastGood(folder)));
    this.policy = assemblePolicy(this.settings.profile, this.userPacks);
  }

  /** The file names of the user's packs in force. */
  get packs(): string[] {
    return Object.keys(this.userPacks);
  }

  /** Reads the packs and settings again if they changed. Never throws. */
  refresh(): void {
    const stamp = this.#takeStamp();
    if (stamp !== this.#stamp) {
      this.#stamp = stamp;
      this.#isKept = false;
      const { settings, packs } = this.#load(() => ({ settings: this.settings, packs: this.userPacks }));
      // An unchanged policy keeps its identity, and with it all that was compiled from it.
      if (settings.profile !== this.policy.profile || !isDeepStrictEqual(packs, this.userPacks)) {
        this.policy = assemblePolicy(settings.profile, packs);
      }
      this.settings = settings;
      this.userPacks = packs;
    }
    if (this.#keeping) this.keep();
  }

  /** From now on, keeps each policy in force under its fingerprint, and the last good files. Never throws. */
  keep(): void {
    this.#keeping = true;
    if (this.#isKept) return;
    try {
      keepPolicy(this.folder, this.policy);
      keepLastGood(this.folder, { settings: this.settings, packs: this.userPacks });
      this.#isKept = true;
    } catch {
      // The journal reports a folder that cannot be written. The next refresh tries again.
    }
  }

  byFingerprint(fingerprint: string): Policy | undefined {
    if (fingerprint === this.policy.fingerprint) return this.policy;
    const policy = this.#earlier.get(fingerprint) ?? keptPolicy(this.folder, fingerprint);
    if (policy) this.#earlier.set(fingerprint, policy);
    return policy;
  }

  #takeStamp(): string {
    const { packs, settings } = this.folder;
    try {
      return [stampOf(settings), ...packNames(packs).map((name) => name + stampOf(join(packs, name)))].join("\n");
    } catch (error) {
      return stampOf(settings) + error;
    }
  }

  #load(lastGood: () => LastGood): LastGood {
    const { folder } = this;
    let workspaces: string[] | undefined;
    const objection: Objection = (file) => {
      workspaces ??= agentWorkspaces();
      return withinAgentsReach(file, folder, workspaces);
    };
    const read = stampOf(folder.settings)
      ? readSettings(folder.settings, objection)
      : { settings: DEFAULT_SETTINGS, problems: [] };
    const settings = read.settings ?? lastGood().settings;
    this.problems = read.problems;
    try {
      const files = readPackFolder(folder.packs, objection);
      return { settings, packs: this.#choose(files, lastGood) };
    } catch (error) {
      this.problems.push({ file: folder.packs, message: `The packs could not be read: ${(error as Error).message}` });
      return { settings, packs: lastGood().packs };
    }
  }

  /** A faulty file gives way to its last good version. If even that does not fit the others, the last good set stays. */
  #choose(files: PackFiles, lastGood: () => LastGood): Packs {
    const packs: Packs = {};
    const fallenBack = new Set<string>();
    const fallBack = (name: string): void => {
      fallenBack.add(name);
      const earlier = lastGood().packs[name];
      if (earlier) packs[name] = earlier;
      else delete packs[name];
    };
    for (const [name, { value, problems }] of files) {
      this.problems.push(...problems);
      if (value) packs[name] = value;
      else fallBack(name);
    }
    for (let faulty = lintPacks(packs); faulty.size > 0; faulty = lintPacks(packs)) {
      for (const [name, faults] of faulty) {
        if (!fallenBack.has(name))
          this.problems.push(...faults.flatMap((fault) => files.get(name)?.locate(fault) ?? []));
      }
      if (faulty.keys().some((name) => fallenBack.has(name))) return lastGood().packs;
      for (const name of faulty.keys()) fallBack(name);
    }
    return packs;
  }
}
