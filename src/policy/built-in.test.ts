import * as v from "valibot";
import { expect, test } from "vitest";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { runVectors } from "#guard/vectors.ts";
import { PackSchema } from "#model/policy/pack.ts";
import { builtInPacks } from "./index.ts";

const policy = assemblePolicy();
const { rules, relations, chains, traces } = policy.knowledge;

test.each(Object.entries(builtInPacks))("%s is written in the language of users' packs", (_, pack) => {
  expect(
    v.safeParse(PackSchema, pack).issues?.map((issue) => `${v.getDotPath(issue)}: ${issue.message}`),
  ).toBeUndefined();
});

test("every vector holds", () => {
  const failed = runVectors(policy).filter(({ passed }) => !passed);
  expect(
    failed.map(({ id, expected, vector, found }) => `${id} ${expected} ${JSON.stringify(vector)}: ${found}`),
  ).toEqual([]);
});

test("every entry has a positive and a negative vector", () => {
  const entries = [...rules, ...relations, ...chains, ...traces.filter(({ cues }) => cues.length > 0)];
  expect(entries.filter(({ matches, spares }) => !matches || !spares).map(({ id }) => id)).toEqual([]);
});

test("every verdict has a reason and a rationale in both languages", () => {
  const untranslated = [...rules, ...relations, ...chains].filter(({ reason, rationale }) =>
    [reason, rationale].some((phrase) => !phrase?.en || !/\p{sc=Han}/u.test(phrase.zh)),
  );
  expect(untranslated.map(({ id }) => id)).toEqual([]);
});
