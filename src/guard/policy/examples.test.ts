import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { runVectors } from "#guard/vectors.ts";
import { PackSchema } from "#model/policy/pack.ts";
import { DEFAULT_SETTINGS } from "#model/settings.ts";
import { assemblePolicy } from "./assemble.ts";
import { draftPacks, policyWith, readSettings } from "./load.ts";
import { parseYaml } from "./yaml-file.ts";

const examples = globSync("examples/packs/*.yaml");

function failedVectors({ knowledge, ...policy }, source) {
  const own = (entries) =>
    entries.map((entry) => (knowledge.sources[entry.id] === source ? entry : { ...entry, matches: [], spares: [] }));
  const sections = ["rules", "relations", "chains", "traces"].map((name) => [name, own(knowledge[name])]);
  return runVectors({ ...policy, knowledge: { ...knowledge, ...Object.fromEntries(sections) } }).filter(
    ({ passed }) => !passed,
  );
}

function fromText(text) {
  const { packs, problems } = draftPacks(new Map([["text", parseYaml("text", text, PackSchema)]]));
  expect(problems).toEqual([]);
  return assemblePolicy("balanced", packs);
}

test.each(examples)("%s loads, and its vectors pass", (file) => {
  expect(failedVectors(policyWith([file]), basename(file))).toEqual([]);
});

test("the examples can be used together", () => {
  expect(() => policyWith(examples)).not.toThrow();
});

test("the first pack and settings change nothing, and the pack works once its comments are taken off", () => {
  expect(readSettings("examples/settings.yaml")).toEqual({ settings: DEFAULT_SETTINGS, problems: [] });
  const text = readFileSync("examples/my-pack.yaml", "utf8");
  expect(fromText(text).fingerprint).toBe(assemblePolicy().fingerprint);
  const policy = fromText(text.replaceAll(/^#(?! \S)/gm, ""));
  expect(policy.knowledge.sources).toHaveProperty("clear-cache");
  expect(failedVectors(policy, "text")).toEqual([]);
});

test("every pack in the guide loads, and its vectors pass", () => {
  const blocks = [...readFileSync("docs/packs.md", "utf8").matchAll(/```yaml\n(.*?)```/gs)];
  expect(blocks.length).toBeGreaterThan(3);
  for (const [, text] of blocks) expect(failedVectors(fromText(text), "text")).toEqual([]);
});
