import { hash } from "node:crypto";
import type { Policy } from "#engine/policy.ts";
import type { Profile } from "#model/decision.ts";
import type { Knowledge, Pack, PolicySource } from "#model/policy/pack.ts";
import { builtInPacks } from "#policy/index.ts";

/** The sections whose entries have an id. */
export const ENTRY_SECTIONS = ["rules", "traces", "relations", "chains", "exceptions"] as const;

const NOTHING: Knowledge = {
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

export const BUILT_IN: Knowledge = withPacks(
  NOTHING,
  Object.fromEntries(
    Object.entries(builtInPacks).map(([file, pack]) => [file.replace("./", "built-in/"), pack as Pack]),
  ),
);

/** The built-in packs, then the user's in the order given, as one policy. */
export function assemblePolicy(profile: Profile = "balanced", userPacks: Record<string, Pack> = {}): Policy {
  const source = { profile, knowledge: withPacks(BUILT_IN, userPacks) };
  return { fingerprint: fingerprintOf(policyText(source)), ...source };
}

/** A policy as it is kept, and as it is hashed. */
export function policyText({ profile, knowledge }: PolicySource): string {
  return JSON.stringify({ v: 1, profile, knowledge });
}

export function fingerprintOf(text: string): string {
  return hash("sha256", text).slice(0, 16);
}

/**
 * A pack only adds: lists are joined, and a name keeps the meaning that it was given first. So nothing that the
 * built-in policy sees can be hidden from it, even by a pack that was not linted against this release.
 */
export function withPacks(base: Knowledge, packs: Record<string, Pack>): Knowledge {
  const copies = Object.entries(base).map(([name, section]) => [
    name,
    Array.isArray(section) ? [...section] : { ...section },
  ]);
  const knowledge: Knowledge = Object.fromEntries(copies);
  for (const [file, pack] of Object.entries(packs)) {
    for (const [name, section] of Object.entries(knowledge)) add(section, pack[name as keyof Pack]);
    for (const name of ENTRY_SECTIONS) for (const { id } of pack[name] ?? []) knowledge.sources[id] ??= file;
  }
  return knowledge;
}

function add(section: unknown[] | Record<string, unknown>, more: unknown): void {
  if (!more) return;
  if (Array.isArray(section)) {
    for (const item of more as unknown[]) section.push(item);
    return;
  }
  for (const [name, value] of Object.entries(more)) {
    const earlier = section[name];
    if (!Object.hasOwn(section, name)) section[name] = value;
    else if (Array.isArray(earlier)) section[name] = earlier.concat(value);
  }
}
