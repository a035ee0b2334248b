import * as fc from "fast-check";
import { expect, test } from "vitest";
import { leavesOf, piecesOf } from "./marks.ts";

test("pieces cover the text once, and mark exactly the spans, however they overlap or overrun", async () => {
  const place = fc.integer({ min: 0, max: 5000 });
  const spans = fc.array(fc.record({ start: place, end: place }), { maxLength: 4 });
  const covers = fc.property(place, spans, fc.boolean(), (length, given, fold) => {
    const drawn = piecesOf(length, given, fold).flatMap(({ kind, start, end }) =>
      Array(end - start).fill(kind === "marked"),
    );
    expect(drawn).toEqual(Array.from({ length }, (_, at) => given.some(({ start, end }) => start <= at && at < end)));
  });
  await fc.assert(covers, { seed: 1, numRuns: 60 });
});

test("a long stretch folds and keeps the text around a mark", () => {
  expect(piecesOf(10_010, [{ start: 10_000, end: 10_005 }], true)).toEqual([
    { kind: "plain", start: 0, end: 300 },
    { kind: "folded", start: 300, end: 9700 },
    { kind: "plain", start: 9700, end: 10_000 },
    { kind: "marked", start: 10_000, end: 10_005 },
    { kind: "plain", start: 10_005, end: 10_010 },
  ]);
});

test("every value has the path that a span would name", () => {
  expect(leavesOf({ edits: [{ newText: "a" }], force: true, none: null, empty: [], "": "unnamed" })).toEqual([
    ["edits.0.newText", "a"],
    ["force", "true"],
    ["none", "null"],
    ["empty", "[]"],
    ["", "unnamed"],
  ]);
});
