import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { dataFolder } from "#guard/data-folder.ts";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal } from "#guard/rehearsal.ts";
import { JournalWriter } from "#journal/writer.ts";
import { statusOf } from "#model/action.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { pageOfActions } from "./find.ts";
import { JournalIndex } from "./journal-index.ts";
import { storedAction } from "./stored.ts";

const START = Date.UTC(2026, 0, 1);
const HOURS = 40 * 3_600_000;
const { body: template } = new Rehearsal(assemblePolicy()).judge("read", { path: "x" });

/** Distinct words that no search here looks for. A thousand such texts fill a shelf. */
const filler = (words) => Array.from({ length: words }, (_, number) => `w${"xyz"[number % 3]}${number}`).join(" ");

/** Indexes made-up actions as they come, written in turn by two streams whose times are in no order. */
async function indexOf(actions, onPage = () => {}) {
  const folder = dataFolder(scratchFolder());
  const writers = [new JournalWriter(folder.journal), new JournalWriter(folder.journal)];
  const index = new JournalIndex(folder);
  onTestFinished(() => index[Symbol.dispose]());
  for (const [number, action] of actions.entries()) {
    if (number % 100 === 0) await index.catchUp();
    const { at = START, verdict = "allow", tool = "t", agent = "a", session = "s", rules = [], text } = action;
    const call = { ...template.call, tool, agent, session, params: { padding: filler(action.padding ?? 0), text } };
    const decision = { ...template.decision, action: verdict, rule_ids: rules, trace: { effects: [], missing: [] } };
    const action_id = `id-${number}`;
    const append = (type, body) => writers[number % 2].append({ type, at, body: { ...body, action_id } });
    append("decision", { ...template, call, decision });
    if (action.resolution) append("resolution", { resolution: action.resolution });
    if (action.outcome) append("result", { status: action.outcome });
  }
  for (const writer of writers) writer.close();
  await index.catchUp();
  const find = async (filter, limit = 1000) => {
    const numbers = [];
    for (let page = { next: Infinity }; page.next; numbers.push(...page.found)) {
      page = await pageOfActions(index, { ...filter, before: page.next }, limit);
      onPage();
    }
    expect(numbers).toEqual(numbers.toSorted((a, b) => b - a));
    return numbers.map((seq) => Number(storedAction(index, seq).id.slice(3))).sort((a, b) => a - b);
  };
  return Object.assign(find, { shelves: index.database.column("SELECT id FROM shelves").length });
}

test("any mix of filters and words finds what a plain scan finds, on pages of any size", async () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'abAB/ "*发票é😀'), minLength: 1, maxLength });
  const time = fc.integer({ min: 0, max: HOURS / 5000 }).map((step) => START + step * 5000);
  const facets = {
    verdict: fc.constantFrom("allow", "ask", "block"),
    tool: fc.constantFrom("1", "2"),
    agent: fc.constantFrom("3", ""),
    session: fc.constantFrom("4", "5"),
    resolution: fc.constantFrom(undefined, "denied", "allow-once"),
  };
  const outcome = fc.constantFrom(undefined, "executed", "failed");
  const [padding, rules] = [fc.nat(200), fc.subarray(["6", "7"])];
  const action = fc.record({ ...facets, outcome, at: time, text: text(12), padding, rules });
  // Enough that one filter leaves too many to read, and several leave few.
  const actions = await fc.sample(action, { numRuns: 10_000, seed: 1 });
  const find = await indexOf(actions);
  expect(find.shelves).toBeGreaterThan(1);

  const status = fc.constantFrom("executed", "rejected", "blocked", "pending_approval");
  const entries = { ...facets, status, rule: fc.constantFrom("6", "7", "8"), from: time, to: time };
  const some = fc.subarray(Object.keys(entries), { maxLength: 3 });
  const filters = some.chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, entries[name]]))));
  let hits = 0;
  await fc.assert(
    fc.asyncProperty(filters, fc.option(text(5)), fc.integer({ min: 20, max: 300 }), async (filter, q, limit) => {
      const { from = 0, to = Infinity, rule, ...exact } = filter;
      const expected = actions.flatMap((action, number) => {
        const row = { ...action, status: statusOf(action.verdict, action.resolution, action.outcome) };
        const passes =
          Object.entries(exact).every(([name, value]) => value === undefined || row[name] === value) &&
          (!rule || row.rules.includes(rule)) &&
          (q ?? "").split(" ").every((word) => row.text.toLowerCase().includes(word.toLowerCase()));
        return passes && row.at >= from && row.at <= to ? number : [];
      });
      expect(await find({ ...filter, q: q ?? undefined }, limit)).toEqual(expected);
      hits += Math.sign(expected.length);
    }),
    { seed: 2, numRuns: 80 },
  );
  expect(hits).toBeGreaterThan(30);
});

test("a word of any length is found wherever it lies in a long text", async () => {
  const word = "/srv/ledger/ledger/发票/2026-january-to-march/summary.pdf";
  const actions = Array.from({ length: 1200 }, (_, number) => ({
    text: `${"-".repeat(number)}${number % 2 ? word : word.replace("ledger/ledger", "ledger/notes/ledger")}`,
    padding: 400,
  }));
  const find = await indexOf(actions);
  expect(find.shelves).toBeGreaterThan(0);
  const odd = [...actions.keys()].filter((number) => number % 2);
  for (const q of [word, "ledger/ledger/", "r/le pdf"]) expect(await find({ q })).toEqual(odd);
  for (const length of [1, 2, 3, 7, 16, 17]) expect(await find({ q: word.slice(-length) })).toHaveLength(1200);
});

test("a search that runs out of time goes on from its cursor, across the shelves, and misses nothing", async () => {
  const actions = Array.from({ length: 5000 }, (_, number) => ({
    text: number % 1000 === 999 ? "common ^" : "common",
    outcome: number % 10 === 0 ? "failed" : undefined,
    padding: 350,
  }));
  let pages = 0;
  const find = await indexOf(actions, () => pages++);
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
  onTestFinished(() => void vi.restoreAllMocks());

  expect(await find({ q: "^" }, 100)).toEqual([999, 1999, 2999, 3999, 4999]);
  expect(find.shelves).toBeGreaterThan(2);
  expect(pages).toBeGreaterThanOrEqual(find.shelves);
  expect(await find({ q: "common ^" }, 100)).toHaveLength(5);
  expect(await find({ q: "common", status: "failed" })).toHaveLength(500);
  expect(await find({ q: "common" })).toHaveLength(5000);
});

test.for([0, 1100])(
  "among %i others, a search finds parts of paths, short words and Chinese as plain text",
  async (others) => {
    const texts = [
      "/srv/clients/acme/invoice-2026.pdf",
      "请把上个月的发票整理一下",
      "rm -rf build",
      'grep "a OR b" NEAR(x) text:* 100%_',
      "Re\u0301sume\u0301 ΟΔΥΣΣΕΑΣ",
      "nul\0byte and half \ud83d",
      "票发 ends in dd",
    ];
    const find = await indexOf([...texts.map((text) => ({ text })), ...Array(others).fill({ text: "", padding: 500 })]);
    expect(find.shelves).toBe(Math.sign(others));
    const cases = {
      "me/invo": [0],
      "PDF clients": [0],
      发票: [1],
      票: [1, 6],
      rm: [2],
      dd: [6],
      "-rf": [2],
      '"a': [3],
      "NEAR(x)": [3],
      "text:*": [3],
      "%_": [3],
      "invoice OR build": [],
      "inv*": [],
      résumé: [4],
      οδυσ: [4],
      "nul\0byte": [5],
      "id-2": [2],
    };
    for (const [q, expected] of Object.entries(cases)) expect([q, await find({ q })]).toEqual([q, expected]);
  },
);
