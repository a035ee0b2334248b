import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Rehearsal, samplePrincipal } from "#guard/rehearsal.ts";
import { makeVisible } from "#model/language.ts";
import { listOf } from "#model/policy/condition.ts";
import { PackSchema } from "#model/policy/pack.ts";
import { fuzzOptions } from "#testing/fuzz-options.ts";
import { assemblePolicy } from "./assemble.ts";
import { draftPacks } from "./load.ts";
import { remedyFor } from "./remedy.ts";
import { parseYaml } from "./yaml-file.ts";

const builtIn = assemblePolicy();
const judge = (policy, tool, params, as = "owner", prompt = "") =>
  new Rehearsal(policy).say(prompt, { principal: samplePrincipal(as) }).judge(tool, params).body;

function saved(text) {
  const { packs, problems } = draftPacks(new Map([["remedy.yaml", parseYaml("remedy.yaml", text, PackSchema)]]));
  expect(problems, text).toEqual([]);
  return assemblePolicy("balanced", packs);
}

test("every remedy for a built-in rule's own example allows it", () => {
  const { rules, relations } = builtIn.knowledge;
  const vectors = [...rules, ...relations].flatMap(({ matches }) => listOf(matches));
  let remedied = 0;
  for (const vector of vectors) {
    const {
      run,
      tool = "exec",
      params = { command: run },
      as,
      prompt,
      op,
    } = typeof vector === "string" ? { run: vector } : vector;
    if (op) continue;
    const remedy = remedyFor(judge(builtIn, tool, params, as, prompt), builtIn);
    if (!remedy?.pack) continue;
    remedied++;
    expect(judge(saved(remedy.pack), tool, params, as, prompt).decision.action, remedy.pack).toBe("allow");
  }
  expect(remedied).toBeGreaterThan(40);
});

test("a remedy holds any text as one visible value, and allows that target alone", async () => {
  const awkward = fc.constantFrom(
    ..."*\\\n\r\t\"'#:&!|>%@`{}[]~ \u202e\u2028\u00a0\u0085\ufeff“：",
    "\ud800",
    "null",
    "1e3",
    "-",
  );
  const names = fc.array(fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 3 })), {
    minLength: 1,
    maxLength: 6,
  });
  await fc.assert(
    fc.property(names, fc.constantFrom("", "mcp__"), (parts, prefix) => {
      const tool = prefix + parts.join("");
      fc.pre(tool !== "" && !Object.hasOwn(builtIn.knowledge.tools, tool));
      const { pack } = remedyFor(judge(builtIn, tool, {}), builtIn);
      expect(makeVisible(pack)).toBe(pack);
      const policy = saved(pack);
      expect(judge(policy, tool, {}).decision.action).toBe("allow");
      expect(judge(policy, `${tool.replaceAll("*", "other")}x`, {}).decision.action).toBe("ask");
      expect(judge(policy, tool, {}, "guest").decision.action).toBe("ask");
    }),
    fuzzOptions(50),
  );
});

test.each([
  ["self-protection", "write", { path: "~/.openclaw/openclaw.json", content: "{}" }],
  ["could not tell what", "exec", { command: "echo 'unclosed" }],
  ["could not tell what", "exec", { command: "echo bHM= | base64 -d | sh" }],
  ["too many targets", "exec", { command: `rm ${Array.from({ length: 30 }, (_, n) => `~/notes/${n}.md`).join(" ")}` }],
  ["No rule of the policy", "read", JSON.parse(`${'{"a":'.repeat(100)}1${"}".repeat(100)}`)],
])("there is none, and it says so: %s", (why, tool, params) => {
  expect(remedyFor(judge(builtIn, tool, params), builtIn).impossible.en).toContain(why);
});

test("an allowed call needs none", () => {
  expect(remedyFor(judge(builtIn, "read", { path: "notes.md" }), builtIn)).toBeUndefined();
});
