import { expect, test } from "vitest";
import { referencesIn, vocabularyOf } from "#guard/policy/references.ts";
import { builtInPacks } from "#policy/index.ts";

const tables = Object.values(builtInPacks).flatMap((pack) => pack.programs ?? []);

test("no built-in program is described twice", () => {
  const names = tables.flatMap((table) => Object.keys(table).flatMap((key) => key.split(" ")));
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});

test("the built-in programs use only operations and roles that exist", () => {
  const vocabulary = vocabularyOf([]);
  const references = tables.flatMap((programs) => referencesIn({ programs }));
  expect(references.length).toBeGreaterThan(1000);
  expect(references.filter(({ kind, name }) => !vocabulary[kind].has(name))).toEqual([]);
});
