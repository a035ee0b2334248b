import { hash } from "node:crypto";
import type { Policy } from "#engine/policy.ts";
import { programNamed } from "#engine/semantics/programs/catalog.ts";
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

export const BUILT_IN: Knowledge = merge(
  NOTHING,
  Object.entries(builtInPacks).map(([file, pack]) => [file.replace("./", "built-in/"), pack as Pack]),
);

const BUILT_IN_ALONE: Policy = { fingerprint: "", profile: "balanced", knowledge: BUILT_IN };

/** The built-in packs, then the user's in the order given, as one policy. */
export function assemblePolicy(profile: Profile = "balanced", userPacks: Record<string, Pack> = {}): Policy {
  const source = { profile, knowledge: withUserPacks(userPacks) };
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
 * A user's pack only adds. Nothing that self-protection sees can be hidden from it, even by a pack that was never
 * linted against this release, as a last good one may not have been.
 */
export function withUserPacks(packs: Record<string, Pack>): Knowledge {
  const knowledge = merge(
    BUILT_IN,
    Object.entries(packs).map(([file, pack]) => [file, withoutShadows(pack)]),
  );
  // The last match counts, so the user's paths go before the guard's own and the sensitive ones that follow those.
  const guarded = BUILT_IN.paths.findIndex((entry) => entry.class === "guard");
  const added = knowledge.paths.splice(BUILT_IN.paths.length);
  knowledge.paths.splice(guarded, 0, ...added);
  return knowledge;
}

/** Whether a user's program of this name could be taken for a built-in one, as `python3.12` or `py*` would. */
export function shadowsProgram(name: string): boolean {
  return name.includes("*") || programNamed(name, BUILT_IN_ALONE) !== undefined;
}

/** Whether a host name leads to this machine, where the guard's ports are. */
export function shadowsHost(name: string): boolean {
  return BUILT_IN.hosts.loopback?.some((local) => `.${name.toLowerCase()}`.endsWith(`.${local}`)) ?? false;
}

function withoutShadows({ programs = {}, hosts = {}, ...rest }: Pack): Pack {
  const ownPrograms = Object.entries(programs).filter(([names]) => !names.split(" ").some(shadowsProgram));
  const ownHosts = Object.entries(hosts).map(([kind, names]) => [kind, names.filter((name) => !shadowsHost(name))]);
  return { ...rest, programs: Object.fromEntries(ownPrograms), hosts: Object.fromEntries(ownHosts) };
}

/** Lists are joined, and a name keeps the meaning that it was given first. */
function merge(base: Knowledge, packs: [file: string, pack: Pack][]): Knowledge {
  const knowledge: Knowledge = Object.fromEntries(
    Object.entries(base).map(([name, section]) => [name, Array.isArray(section) ? [...section] : { ...section }]),
  ) as Knowledge;
  for (const [file, pack] of packs) {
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
