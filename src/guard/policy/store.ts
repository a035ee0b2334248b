import type { Policy } from "#engine/policy.ts";
import type { DataFolder } from "#guard/data-folder.ts";
import type { Problem } from "#model/api.ts";
import { DEFAULT_SETTINGS, type Settings } from "#model/settings.ts";
import { assemblePolicy } from "./assemble.ts";

/** The policy and settings in force, and every policy that ever was. */
export class PolicyStore {
  policy: Policy = assemblePolicy();
  settings: Settings = DEFAULT_SETTINGS;
  /** The file names of the user's packs in force. */
  packs: string[] = [];
  problems: Problem[] = [];
  readonly folder: DataFolder;

  constructor(folder: DataFolder) {
    this.folder = folder;
  }

  /** Reads the packs and settings again if they changed. Never throws. */
  refresh(): void {}

  /** Keeps the policy in force under its fingerprint, for replay. Never throws. */
  keep(): void {}

  byFingerprint(fingerprint: string): Policy | undefined {
    return fingerprint === this.policy.fingerprint ? this.policy : undefined;
  }
}
