import { expect, test } from "vitest";
import { PackSchema } from "#model/policy/pack.ts";
import { BUILT_IN } from "./assemble.ts";
import { draftPacks } from "./load.ts";
import { referencesIn, vocabularyOf } from "./references.ts";
import { parseYaml } from "./yaml-file.ts";

const problemsIn = (text) => draftPacks(new Map([["mine.yaml", parseYaml("mine.yaml", text, PackSchema)]])).problems;
const rule = (line) => `rules:\n  - id: mine\n    effect: ask\n    risk: low\n    reason: Mine.\n    ${line}\n`;
const chain = (more) => `chains:
  - id: mine
    scope: session
    within: 1h
    effect: ask
    risk: low
    steps:
      - { name: first, when: { op: file.read }, bind: { file: target } }
      - { name: second, when: { op: file.write }, ${more} }
    reason: It writes {file}.`;
const blocking = BUILT_IN.rules.find(({ effect, protects }) => effect === "block" && !protects).id;

test.each([
  ["rulse: []", 1, 'Unknown key "rulse". Did you mean "rules"?'],
  [rule("wehn: { op: file.read }"), 6, 'Unknown key "wehn". Did you mean "when"?'],
  [rule("when: { op: [file.read, file.wirte] }"), 6, 'Unknown operation "file.wirte". Did you mean "file.write"?'],
  [rule("when: { op: flie.* }"), 6, 'Unknown operation "flie.*"'],
  [rule("when: { op: toString }"), 6, 'Unknown operation "toString"'],
  [rule("when: { class: credential }"), 6, 'Did you mean "credentials"?'],
  [rule("when: { tag: unresovled }"), 6, 'Did you mean "unresolved"?'],
  [rule("when: { kind: sned }"), 6, 'Did you mean "send"?'],
  [rule("when: { where: [host, sandbx] }"), 6, 'Did you mean "sandbox"?'],
  [rule("when: {}\n    unless:\n      - role: onwer"), 8, 'Did you mean "owner"?'],
  [rule("when: {}\n    unless: { hots: a.example }"), 7, 'Did you mean "host"?'],
  [rule("when: []"), 6, '"when" must be names with values, not a list.'],
  [rule("when:"), 6, '"when" has no value'],
  [rule("rationale: Because."), 2, '"when" is missing.'],
  [rule(`when: {}\n    replaces: ${blocking}x`), 7, `Did you mean "${blocking}"?`],
  [rule("when: {}").replace("Mine.", "It reads {taget}."), 5, 'Did you mean "{target}"?'],
  [rule("when: {}").replace("mine", blocking), 2, "is built in"],
  [`${rule("when: {}")}exceptions:\n  - { id: mine, when: {} }`, 8, 'The id "mine" is already defined in mine.yaml.'],
  [`exceptions:\n  - { id: mine, when: {}, lifts: ${blocking} }`, 2, "an exception lifts only asks"],
  ["tools:\n  exec: { does: { op: record.read } }", 2, 'The tool "exec" is built in'],
  ["roles:\n  guests: []", 2, 'Did you mean "guest"?'],
  ["trusted:\n  - +15550123", 2, "Put the value in quotes."],
  ["trusted:\n  - *.example.com", 2, "Put it in quotes."],
  ["trusted:\n  - “example.com”", 2, "curly quotes"],
  ["tools:\n\tcrm: {}", 2, "indented with a tab"],
  ["tools:\n\u00a0\u00a0crm: {}", 2, "no-break"],
  ["trusted： [a.example]", 1, "full-width"],
  ["trusted: []\ntrusted: []", 2, '"trusted" appears twice'],
  ["trusted: []\n---\nrules: []", 2, "one document"],
  ["tools:\n  __proto__: { does: { op: record.read } }", 2, "cannot be used as a name"],
  [chain("same: { fiel: target }"), 9, 'Did you mean "file"?'],
  ["programs:\n  acme rm: {}", 2, 'The program "rm" is built in'],
  ["programs:\n  python3.12: {}", 2, "is built in"],
  ["programs:\n  acme-*: {}", 2, "List the names"],
  ["programs:\n  acme:\n    options:\n      -o: file.wirte +force", 4, 'Did you mean "file.write"?'],
  ["programs:\n  acme: { like: crul }", 2, 'Unknown program "crul"'],
  ["hosts:\n  registry: [a.lvh.me]", 2, "is built in"],
  ["programs:\n  acme: { like: cat, bare: { like: cat } }", 2, 'cannot stand under "bare"'],
  ["version: 2", 1, "This release reads version 1"],
  ["- id: mine", 1, "The file must be names with values"],
])("%j is faulty on line %i: %s", (text, line, message) => {
  expect(problemsIn(text)).toEqual([{ file: "mine.yaml", line, message: expect.stringContaining(message) }]);
});

test("a pack may use the operations, classes and tags that it defines", () => {
  const pack = `
operations:
  door.open: { kind: admin, target: name, dimension: base, says: "Open {target}" }
tools:
  tags: { does: { op: door.open, if: { op: anything }, tags: [outer] } }
paths:
  - { class: diary, match: [~/diary] }
hosts:
  intranet: [corp.example]
${rule("when: { op: door.*, tag: outer, class: [diary, intranet] }")}`;
  expect(problemsIn(pack)).toEqual([]);
});

test("the built-in policy uses no name that a pack could not", () => {
  const vocabulary = vocabularyOf([]);
  const unknown = referencesIn(BUILT_IN).filter(({ kind, name }) => !name.includes("*") && !vocabulary[kind].has(name));
  expect(unknown).toEqual([]);
});

const doubling = (wrap) =>
  ["a0: &a0 { x: y }", ...Array.from({ length: 60 }, (_, n) => `a${n + 1}: &a${n + 1} ${wrap(`*a${n}`)}`)].join("\n");

test.each([
  ["aliases that double", doubling((alias) => `[${alias}, ${alias}]`)],
  ["merges that double", doubling((alias) => `{ <<: [${alias}, ${alias}] }`)],
  ["an alias of itself", "trusted: &all [*all]"],
  ["a merge of itself", "tools: &all { <<: *all }"],
  ["a long text, many times", `trusted: [&a ${"x".repeat(100_000)}${", *a".repeat(400)}]`],
  ["deep nesting", `trusted: ${"[".repeat(20_000)}`],
  ["too much text", "# padding\n".repeat(30_000)],
])("%s is refused", (_, text) => {
  expect(problemsIn(text)[0].message).toMatch(/past the limit|larger than|not valid YAML/);
});
