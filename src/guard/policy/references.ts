import { roleOf } from "#engine/semantics/programs/catalog.ts";
import { namedRoles } from "#engine/semantics/programs/run.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Pack } from "#model/policy/pack.ts";
import type { Program, ProgramTable } from "#model/policy/program.ts";
import { OPERATION_KINDS } from "#model/policy/rule.ts";
import { BUILT_IN } from "./assemble.ts";
import type { Path } from "./fault.ts";

type NameKind = "operation" | "kind" | "class" | "tag" | "task" | "program" | "operation or role";

/** A place where a pack gives a name its meaning, tests for it in a condition, or otherwise uses it. */
export interface Reference {
  kind: NameKind;
  name: string;
  path: Path;
  use: "defines" | "tests" | "uses";
}

export type Vocabulary = Record<NameKind, Set<string>>;

/** Those that the engine gives by itself, beside the ones in the built-in policy. */
const ENGINE_NAMES = {
  class: "workspace home system other guard loopback private metadata public trusted self".split(" "),
  tag: `root glob append background unresolved own downloaded decoded packed untrusted outside new named direct
    contested self-vouched detour borrowed copied with-address with-link untraced`.split(/\s+/),
};

type Meaning = Pick<Reference, "kind" | "use">;

/** What the value under a key is, in a condition and outside one. */
const IN_CONDITIONS = new Map<string, Meaning>([
  ["op", { kind: "operation", use: "tests" }],
  ["kind", { kind: "kind", use: "tests" }],
  ["task", { kind: "task", use: "tests" }],
  ...["class", "from"].map((key) => [key, { kind: "class", use: "tests" }] as const),
  ...["tag", "tags"].map((key) => [key, { kind: "tag", use: "tests" }] as const),
]);
const ELSEWHERE = new Map<string, Meaning>([
  ...["op", "needs", "implies"].map((key) => [key, { kind: "operation", use: "uses" }] as const),
  ["class", { kind: "class", use: "defines" }],
  ["tags", { kind: "tag", use: "defines" }],
]);
/** Keys under which the names are the user's own: a tool's arguments, a chain's variables, and test vectors. */
const FREE_FORM = new Set(["if", "bind", "same", "differs", "matches", "spares"]);

export function referencesIn({ programs = {}, ...sections }: Pack): Reference[] {
  const found: Reference[] = [];
  const visit = (value: unknown, path: Path, inCondition: boolean, meaning?: Meaning): void => {
    if (typeof value === "string" && meaning) found.push({ ...meaning, name: value, path });
    if (value === null || typeof value !== "object") return;
    for (const [key, item] of Object.entries(value)) {
      const meanings = inCondition ? IN_CONDITIONS : ELSEWHERE;
      if (Array.isArray(value)) visit(item, [...path, Number(key)], inCondition, meaning);
      else if (!FREE_FORM.has(key))
        visit(item, [...path, key], inCondition || key === "when" || key === "unless", meanings.get(key));
    }
  };
  for (const [section, entries] of Object.entries(sections)) {
    // An entry's own name, such as a tool called "tags", means nothing here.
    for (const [key, entry] of Object.entries(entries)) {
      visit(entry, [section, Array.isArray(entries) ? Number(key) : key], section === "roles");
    }
  }
  visitTable(programs, ["programs"], found);
  return found;
}

function visitTable(table: ProgramTable, path: Path, found: Reference[]): void {
  for (const [names, program] of Object.entries(table)) visitProgram(program, [...path, names], found);
}

function visitProgram(program: Program, path: Path, found: Reference[]): void {
  const note = (text: string, ...keys: Path): void => {
    const { name, tags = [] } = roleOf(text);
    if (name) found.push({ kind: "operation or role", use: "uses", name, path: [...path, ...keys] });
    for (const tag of tags) found.push({ kind: "tag", use: "defines", name: tag, path });
  };
  if (typeof program === "string") {
    note(program);
    return;
  }
  for (const key of ["op", "tags", "takes", "operands", "last"] as const)
    for (const text of listOf(program[key])) note(text, key);
  for (const [name, text] of Object.entries(program.roles ?? {})) {
    found.push({ kind: "operation or role", use: "defines", name, path });
    note(text, "roles", name);
  }
  for (const name of Object.keys(program.defaults ?? {})) note(name, "defaults", name);
  if (program.like) found.push({ kind: "program", use: "uses", name: program.like, path: [...path, "like"] });
  if (program.bare) visitProgram(program.bare, [...path, "bare"], found);
  for (const key of ["options", "commands", "verbs"] as const) visitTable(program[key] ?? {}, [...path, key], found);
}

let builtInNames: Reference[] | undefined;

/** Every name that means something once these packs are loaded. */
export function vocabularyOf(packs: Pack[]): Vocabulary {
  const all = [BUILT_IN, ...packs];
  const keysOf = (section: "operations" | "hosts" | "programs"): string[] =>
    all.flatMap((pack) => Object.keys(pack[section] ?? {}));
  const vocabulary: Vocabulary = {
    operation: new Set(keysOf("operations")),
    "operation or role": new Set([...keysOf("operations"), ...namedRoles().keys(), "none"]),
    kind: new Set(OPERATION_KINDS),
    task: new Set(all.flatMap(({ traces = [] }) => traces.map(({ id }) => id))),
    program: new Set(keysOf("programs").flatMap((names) => names.split(" "))),
    class: new Set([...ENGINE_NAMES.class, ...keysOf("hosts")]),
    tag: new Set(ENGINE_NAMES.tag),
  };
  // A tag that a built-in rule tests for is one that the engine gives.
  builtInNames ??= referencesIn(BUILT_IN).filter(({ use, kind }) => use === "defines" || kind === "tag");
  const ownNames = packs.flatMap(referencesIn).filter(({ use }) => use === "defines");
  for (const { kind, name } of [...builtInNames, ...ownNames]) vocabulary[kind].add(name);
  return vocabulary;
}
