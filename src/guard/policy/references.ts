import type { Pack } from "#model/policy/pack.ts";
import { OPERATION_KINDS } from "#model/policy/rule.ts";
import { BUILT_IN } from "./assemble.ts";
import type { Path } from "./fault.ts";

export type NameKind = "operation" | "kind" | "class" | "tag";

/** A place where a pack uses a name of the vocabulary. */
export interface Reference {
  kind: NameKind;
  name: string;
  path: Path;
  /** In a condition, where `*` stands for any text. Elsewhere a class or tag is being given, and so defined. */
  isTest: boolean;
}

/** Those that the engine gives by itself, beside the ones in the built-in policy. */
const ENGINE_NAMES = {
  class: "workspace home system other guard loopback private metadata public trusted self".split(" "),
  tag: `root glob append background unresolved own downloaded decoded packed untrusted outside new named direct
    contested self-vouched detour borrowed copied with-address with-link untraced`.split(/\s+/),
};

const IN_CONDITIONS: Record<string, NameKind> = {
  op: "operation",
  kind: "kind",
  class: "class",
  from: "class",
  tag: "tag",
  tags: "tag",
};
const ELSEWHERE: Record<string, NameKind> = {
  op: "operation",
  operands: "operation",
  needs: "operation",
  implies: "operation",
  class: "class",
  tags: "tag",
};
/** Keys under which the names are the user's own: a tool's arguments, a chain's variables, and test vectors. */
const FREE_FORM = new Set(["if", "bind", "same", "differs", "matches", "spares"]);

export function referencesIn(pack: Pack): Reference[] {
  const found: Reference[] = [];
  const visit = (value: unknown, path: Path, isTest: boolean, kind?: NameKind): void => {
    if (typeof value === "string" && kind) found.push({ kind, name: value, path, isTest });
    if (value === null || typeof value !== "object") return;
    for (const [key, item] of Object.entries(value)) {
      if (Array.isArray(value)) visit(item, [...path, Number(key)], isTest, kind);
      else if (!FREE_FORM.has(key)) {
        visit(
          item,
          [...path, key],
          isTest || key === "when" || key === "unless",
          (isTest ? IN_CONDITIONS : ELSEWHERE)[key],
        );
      }
    }
  };
  for (const [section, entries] of Object.entries(pack)) {
    // An entry's own name, such as a tool called "tags", means nothing here.
    for (const [key, entry] of Object.entries(entries)) {
      visit(entry, [section, Array.isArray(entries) ? Number(key) : key], section === "roles");
    }
  }
  return found;
}

export type Vocabulary = Record<NameKind, Set<string>>;

let builtInReferences: Reference[] | undefined;

/** Every name that means something once these packs are loaded. */
export function vocabularyOf(packs: Pack[]): Vocabulary {
  const all = [BUILT_IN, ...packs];
  const vocabulary: Vocabulary = {
    operation: new Set(all.flatMap(({ operations = {} }) => Object.keys(operations))),
    kind: new Set(OPERATION_KINDS),
    class: new Set([...ENGINE_NAMES.class, ...all.flatMap(({ hosts = {} }) => Object.keys(hosts))]),
    tag: new Set(ENGINE_NAMES.tag),
  };
  builtInReferences ??= referencesIn(BUILT_IN);
  for (const { kind, name } of [...builtInReferences, ...packs.flatMap(referencesIn).filter(({ isTest }) => !isTest)]) {
    if ((kind === "class" || kind === "tag") && !name.includes("*")) vocabulary[kind].add(name);
  }
  return vocabulary;
}
