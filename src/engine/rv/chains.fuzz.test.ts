import * as fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import type { Policy } from "#engine/policy.ts";
import { Guard } from "#guard/guard.ts";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { SAMPLE_STAGE, samplePrincipal } from "#guard/rehearsal.ts";
import { ATTRIBUTES, type Chain, ChainSchema, FATES } from "#model/policy/chain.ts";
import type { Entry } from "#model/record.ts";
import { Masker } from "#secrets/masker.ts";
import { fuzzOptions } from "#testing/fuzz-options.ts";
import { faultsOfChain } from "./chain-faults.ts";
import { History } from "./history.ts";

const settings = fuzzOptions(100);

const OPS = ["record.read", "contact.read", "payment.read"];
const base = assemblePolicy();
const tools = Object.fromEntries(OPS.map((op) => [op, { does: { op, target: "target" } }]));
const policyOf = (chain: Chain): Policy => ({ ...base, knowledge: { ...base.knowledge, tools, chains: [chain] } });
const FRAME = { id: "c", effect: "ask", risk: "low", reason: "x", scope: "session", within: "10s" } as const;

const op = fc.constantFrom(...OPS);
const calls = fc.array(
  fc.record({ op, target: fc.constantFrom("a", "b", "c"), pause: fc.nat(6), denied: fc.boolean() }),
  { maxLength: 25 },
);

/** For each call, whether the chain stopped it. */
function play(policy: Policy, script: { op: string; target: string; pause: number; denied?: boolean }[]) {
  let now = 1e12;
  const entries: Entry[] = [];
  const recorder = { record: (entry: Entry) => void entries.push(JSON.parse(JSON.stringify(entry))) };
  const { installation, place } = SAMPLE_STAGE;
  const guard = new Guard({ policy, installation, masker: new Masker(new Uint8Array(32)), recorder, clock: () => now });
  const actor = { agent: "main", session: "s", run_id: "r", principal: samplePrincipal("owner") };
  const stops = script.map(({ op, target, pause, denied }) => {
    now += pause * 1000;
    const judged = guard.judge({ ...actor, tool: op, params: { target }, call_id: "", place });
    expect(judged.body.decision.rule_ids).not.toContain("guard-fault");
    if (judged.body.decision.action === "ask") guard.resolve(judged, denied ? "denied" : "allow-once");
    return judged.body.decision.rule_ids.includes("c");
  });
  return { stops, entries, history: guard.history, now };
}

test("monitors agree with a search through the whole history", async () => {
  const steps = fc.array(fc.record({ op, linked: fc.boolean() }), { minLength: 2, maxLength: 4 });
  await fc.assert(
    fc.property(steps, calls, (pattern, script) => {
      const chain: Chain = {
        ...FRAME,
        steps: pattern.map(({ op, linked }, index) => ({
          name: `s${index}`,
          when: { op },
          ...(index === 0 ? { bind: { x: "target" } } : linked && { same: { x: "target" } }),
        })),
      };
      const times = script.map((_, end) => script.slice(0, end + 1).reduce((sum, { pause }) => sum + pause, 0));
      const reaches = (step: number, at: number, start: number, end: number): boolean => {
        const [wanted, call] = [pattern[step], script[at]];
        if (wanted?.op !== call?.op || (wanted?.linked && call?.target !== script[start]?.target)) return false;
        if (step === pattern.length - 1) return at === end && (times[end] ?? 0) - (times[start] ?? 0) < 10;
        return script.some((_, next) => next > at && next <= end && reaches(step + 1, next, start, end));
      };
      const expected = script.map((_, end) => script.some((_, start) => reaches(0, start, start, end)));
      const approved = script.map((call) => ({ ...call, denied: false }));
      expect(play(policyOf(chain), approved).stops).toEqual(expected);
    }),
    settings,
  );
});

test("any chain that loads runs without a fault, and a snapshot with the journal's tail equals the live state", async () => {
  const variables = fc.dictionary(fc.constantFrom("x", "y", "constructor"), fc.constantFrom(...ATTRIBUTES), {
    maxKeys: 2,
  });
  const event = { when: fc.record({ op }), same: variables, differs: variables, fate: fc.constantFrom(...FATES) };
  const flags = { optional: fc.boolean(), repeats: fc.boolean(), distinct: fc.boolean() };
  const step = fc.record(
    {
      ...event,
      ...flags,
      name: fc.constantFrom("p", "q", "r", "s"),
      bind: variables,
      count: fc.integer({ min: 1, max: 3 }),
    },
    { requiredKeys: ["name", "when"] },
  );
  const chains = fc.record({
    steps: fc.array(step, { minLength: 1, maxLength: 4 }),
    unless: fc.array(fc.record(event, { requiredKeys: ["when"] }), { maxLength: 2 }),
    once: fc.boolean(),
  });
  await fc.assert(
    fc.property(chains, calls, fc.nat(), (parts, script, cut) => {
      const chain = v.parse(ChainSchema, { ...FRAME, ...parts });
      for (const { message } of faultsOfChain(chain)) expect(message).toMatch(/\.$/);
      const policy = policyOf(chain);
      const { entries, history, now } = play(policy, script);
      const [before, after] = [new History(), new History()];
      for (const entry of entries.splice(0, cut % (entries.length + 1))) before.apply(entry, policy);
      after.restore(JSON.parse(JSON.stringify(before.save())));
      for (const entry of entries) after.apply(entry, policy);
      expect(after.status(policy, now)).toEqual(history.status(policy, now));
    }),
    settings,
  );
});

test("the schema answers any value without throwing, and accepts none that lacks steps", async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), fc.constantFrom("steps", "within", "unless"), (value, key) => {
      expect(v.safeParse(ChainSchema, { ...FRAME, steps: [], [key]: value }).success).toBe(false);
    }),
    settings,
  );
});
