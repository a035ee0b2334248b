import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Policy } from "#engine/policy.ts";
import type { DataFolder } from "#guard/data-folder.ts";
import { replaceFile } from "#journal/replace-file.ts";
import { DEFAULT_SETTINGS, type Settings } from "#model/settings.ts";
import { fingerprintOf, policyText } from "./assemble.ts";
import type { Packs } from "./load.ts";

/** What stands in for a faulty file. */
export interface LastGood {
  settings: Settings;
  packs: Packs;
}

export function keepPolicy(folder: DataFolder, policy: Policy): void {
  const file = join(folder.policies, `${policy.fingerprint}.json`);
  if (!existsSync(file)) replaceFile(file, policyText(policy));
}

/** Nothing, when the file is gone or is no longer the policy that it is named for. */
export function keptPolicy(folder: DataFolder, fingerprint: string): Policy | undefined {
  if (!/^[0-9a-f]+$/.test(fingerprint)) return undefined;
  try {
    const text = readFileSync(join(folder.policies, `${fingerprint}.json`), "utf8");
    const { profile, knowledge } = JSON.parse(text);
    return fingerprintOf(text) === fingerprint ? { fingerprint, profile, knowledge } : undefined;
  } catch {
    return undefined;
  }
}

export function keepLastGood(folder: DataFolder, { settings, packs }: LastGood): void {
  replaceFile(folder.lastGood, JSON.stringify({ v: 1, settings, packs }));
}

export function keptLastGood(folder: DataFolder): LastGood {
  try {
    const { settings, packs } = JSON.parse(readFileSync(folder.lastGood, "utf8"));
    return { settings: { ...DEFAULT_SETTINGS, ...settings }, packs: { ...packs } };
  } catch {
    return { settings: DEFAULT_SETTINGS, packs: {} };
  }
}
