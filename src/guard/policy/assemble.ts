import { hash } from "node:crypto";
import type { Policy } from "#engine/policy.ts";
import type { Profile } from "#model/decision.ts";
import type { Knowledge, Pack } from "#model/policy/pack.ts";
import { builtInPacks } from "#policy/index.ts";

/** The built-in packs, then the user's by file name, as one policy. */
export function assemblePolicy(profile: Profile = "balanced", userPacks: Record<string, Pack> = {}): Policy {
  const builtIn = Object.entries(builtInPacks).map(([file, pack]) => [file.replace("./", "built-in/"), pack]);
  const knowledge = merge([...builtIn, ...Object.entries(userPacks)] as [string, Pack][]);
  const fingerprint = hash("sha256", JSON.stringify({ profile, knowledge })).slice(0, 16);
  return { fingerprint, profile, knowledge };
}

/** Lists are joined, and a later entry of a map replaces an earlier one. */
function merge(packs: [file: string, pack: Pack][]): Knowledge {
  const knowledge: Knowledge = {
    operations: {},
    tools: {},
    programs: {},
    paths: [],
    hosts: {},
    trusted: [],
    roles: {},
    rules: [],
    traces: [],
    relations: [],
    chains: [],
    exceptions: [],
    messages: {},
    sources: {},
  };
  for (const [file, pack] of packs) {
    for (const [name, section] of Object.entries(pack)) {
      const merged = knowledge[name as keyof Pack];
      if (Array.isArray(merged)) merged.push(...(section as never[]));
      else Object.assign(merged, section);
    }
    const entries = [pack.rules, pack.traces, pack.relations, pack.chains, pack.exceptions].flat();
    for (const entry of entries) if (entry) knowledge.sources[entry.id] = file;
  }
  return knowledge;
}
