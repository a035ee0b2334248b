import { wildcard } from "#engine/pattern.ts";
import { faultsOfChain } from "#engine/rv/chain-faults.ts";
import { ROLES } from "#model/call.ts";
import type { Phrase } from "#model/language.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Knowledge, Pack } from "#model/policy/pack.ts";
import { BUILT_IN, ENTRY_SECTIONS, shadowsHost, shadowsProgram, withUserPacks } from "./assemble.ts";
import { type Fault, MOST_FAULTS, nearestTo, type Path, quoted, unknownName } from "./fault.ts";
import { referencesIn, type Vocabulary, vocabularyOf } from "./references.ts";

/** The sections in which a name has one meaning, and what an entry of each is called. */
const NAMED_SECTIONS = { operations: "operation", tools: "tool", messages: "message" } as const;

const REASON_SLOTS = ["target", "program", "tool", "op", "source"];
/** Asks that the engine raises by itself and that an exception may lift. */
const ENGINE_ASKS = ["unevaluated", ...ROLES.map((role) => `not-held-by-${role}`)];

/** The faults that no schema can see, by file. Of two packs that define one name, the later is at fault. */
export function lintPacks(packs: Record<string, Pack>): Map<string, Fault[]> {
  const faulty = new Map<string, Fault[]>();
  if (Object.keys(packs).length === 0) return faulty;
  const knowledge = withUserPacks(packs);
  const vocabulary = vocabularyOf(Object.values(packs));
  const owners = new Map<string, string>();
  for (const [file, pack] of Object.entries(packs)) {
    const checks = [
      redefinitions(file, pack, owners),
      unknownNames(pack, vocabulary),
      badOverrides(pack, knowledge),
      badSlots(pack),
      badChains(pack),
    ];
    const faults = Iterator.concat(...checks)
      .take(MOST_FAULTS)
      .toArray();
    if (faults.length > 0) faulty.set(file, faults);
  }
  return faulty;
}

interface Definition {
  what: string;
  name: string;
  path: Path;
  isBuiltIn: boolean;
}

function definitionsIn(pack: Pack): Definition[] {
  const named = Object.entries(NAMED_SECTIONS).flatMap(([key, what]) => {
    const section = key as keyof typeof NAMED_SECTIONS;
    return Object.keys(pack[section] ?? {}).map((name) => ({
      what,
      name,
      path: [section, name],
      isBuiltIn: Object.hasOwn(BUILT_IN[section], name),
    }));
  });
  const entries = ENTRY_SECTIONS.flatMap((section) =>
    (pack[section] ?? []).map(({ id }, index) => {
      const isBuiltIn = Object.hasOwn(BUILT_IN.sources, id) || Object.hasOwn(BUILT_IN.messages, id);
      return { what: "id", name: id, path: [section, index, "id"], isBuiltIn };
    }),
  );
  const programs = Object.keys(pack.programs ?? {}).flatMap((names) =>
    names
      .split(" ")
      .map((name) => ({ what: "program", name, path: ["programs", names], isBuiltIn: shadowsProgram(name) })),
  );
  const hosts = Object.entries(pack.hosts ?? {}).flatMap(([kind, names]) =>
    names.filter(shadowsHost).map((name) => ({ what: "host", name, path: ["hosts", kind], isBuiltIn: true })),
  );
  return [...named, ...entries, ...programs, ...hosts];
}

/** What no second pack may define. */
export function namesDefinedBy(pack: Pack): string[] {
  return definitionsIn(pack).map(({ what, name }) => `${what} ${name}`);
}

function* redefinitions(file: string, pack: Pack, owners: Map<string, string>): Generator<Fault> {
  for (const { what, name, path, isBuiltIn } of definitionsIn(pack)) {
    const owner = owners.get(`${what} ${name}`);
    const subject = `The ${what} ${quoted(name)}`;
    if (isBuiltIn && what === "id") {
      yield { path, message: `${subject} is built in. Choose another; "replaces" takes over from a built-in rule.` };
    } else if (what === "program" && name.includes("*")) {
      yield { path, message: `${subject} could stand for a built-in one. List the names, with spaces between them.` };
    } else if (isBuiltIn) {
      yield {
        path,
        message: `${subject} is built in, and no pack can redefine it. Add a rule or an exception instead.`,
      };
    } else if (owner) yield { path, message: `${subject} is already defined in ${owner}.` };
    else owners.set(`${what} ${name}`, file);
  }
}

function* unknownNames(pack: Pack, vocabulary: Vocabulary): Generator<Fault> {
  for (const { kind, name, path, use } of referencesIn(pack)) {
    const valid = vocabulary[kind];
    const isKnown = valid.has(name) || (use === "tests" && valid.values().some(wildcard(name)));
    if (!isKnown) yield { path, message: unknownName(kind, name, valid) };
    // Each program would unfold the one before it twice, so that a few dozen lines take for ever.
    if (kind === "program" && path.length > 3 && path.at(-2) === "bare") {
      yield { path, message: '"like" cannot stand under "bare". Write out what the program does there.' };
    }
  }
  for (const role of Object.keys(pack.roles ?? {})) {
    if (!ROLES.some((known) => known === role))
      yield { path: ["roles", role], message: unknownName("role", role, ROLES) };
  }
}

/** `replaces` and `lifts` must name something that they can act on. */
function* badOverrides(pack: Pack, { rules, relations, chains }: Knowledge): Generator<Fault> {
  const idsOf = (entries: { id: string }[]): Set<string> => new Set(entries.map(({ id }) => id));
  const firm = new Map([
    ...rules
      .filter((rule) => rule.protects)
      .map(({ id }) => [id, "is self-protection, which no pack can switch off"] as const),
    ...chains.map(({ id }) => [id, "is a chain, which no rule or exception can lift"] as const),
  ]);
  const ordinary = rules.filter((rule) => !rule.protects);
  const blocks = idsOf(ordinary.filter(({ effect }) => effect === "block"));
  const asks = idsOf([...ordinary, ...relations].filter(({ effect }) => effect === "ask")).union(new Set(ENGINE_ASKS));

  function* check(ids: string[], path: Path, valid: Set<string>): Generator<Fault> {
    for (const [index, id] of ids.entries()) {
      if (valid.has(id)) continue;
      const why =
        firm.get(id) ?? (blocks.has(id) && 'blocks, and an exception lifts only asks. Use a rule with "replaces"');
      yield { path: [...path, index], message: why ? `${quoted(id)} ${why}.` : unknownName("rule", id, valid) };
    }
  }
  const replaceable = idsOf(ordinary);
  for (const [index, rule] of (pack.rules ?? []).entries())
    yield* check(listOf(rule.replaces), ["rules", index, "replaces"], replaceable);
  for (const [index, { lifts }] of (pack.exceptions ?? []).entries())
    yield* check(listOf(lifts), ["exceptions", index, "lifts"], asks);
}

function* badSlots(pack: Pack): Generator<Fault> {
  function* check(phrase: Phrase, path: Path, valid: string[]): Generator<Fault> {
    const text = typeof phrase === "string" ? phrase : Object.values(phrase).join(" ");
    for (const slot of new Set(text.match(/\{\w+\}/g))) {
      const slots = valid.map((name) => `{${name}}`);
      if (!slots.includes(slot)) yield { path, message: unknownName("slot", slot, slots) };
    }
  }
  for (const section of ["rules", "relations"] as const) {
    for (const [index, { reason }] of (pack[section] ?? []).entries())
      yield* check(reason, [section, index, "reason"], REASON_SLOTS);
  }
  for (const [op, { says }] of Object.entries(pack.operations ?? {}))
    yield* check(says, ["operations", op, "says"], ["target"]);
}

function* badChains({ chains = [] }: Pack): Generator<Fault> {
  for (const [index, chain] of chains.entries()) {
    for (const { path, message, found, candidates } of faultsOfChain(chain)) {
      yield { path: ["chains", index, ...path], message: message + nearestTo(found, candidates) };
    }
  }
}
