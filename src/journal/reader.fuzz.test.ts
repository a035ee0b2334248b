import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzOptions } from "#testing/fuzz-options.ts";
import { readLines, writeStream } from "#testing/journal.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { follow, segmentsOf } from "./reader.ts";
import { Verifier } from "./verifier.ts";

test("however bytes arrive, a follower gets each whole line once and exactly", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "s"));
  const file = join(folder, "s/000000000001.jsonl");
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 40 }).map((bytes) => Buffer.from(bytes)),
    fc.jsonValue({ maxDepth: 2 }).map((value) => Buffer.from(JSON.stringify(value))),
    fc.constant(Buffer.from("\n")),
    // Lengths about those of the reader's buffers.
    fc.tuple(fc.constantFrom(1 << 14, 1 << 16), fc.nat(4)).map(([size, off]) => Buffer.alloc(size + off - 2, "x")),
  );
  const property = fc.property(fc.array(fc.array(piece, { maxLength: 6 }), { maxLength: 4 }), (writes) => {
    writeFileSync(file, "");
    const positions = {};
    const read = writes.flatMap((pieces) => {
      appendFileSync(file, Buffer.concat(pieces));
      return [...follow(folder, positions)].map(({ bytes }) => bytes.toString("latin1"));
    });
    expect(read).toEqual(readFileSync(file, "latin1").split("\n").slice(0, -1));
  });
  await fc.assert(property, fuzzOptions(300));
}, 0);

test("no change to the bytes of a closed stream passes for whole", async () => {
  const folder = scratchFolder();
  writeStream(folder, [3, 2]);
  const files = segmentsOf(folder).map((segment) => join(folder, segment));
  const originals = files.map((file) => readFileSync(file));
  const count = readLines(folder).length;
  const change = fc.tuple(fc.nat(1), fc.nat(), fc.nat(300), fc.uint8Array({ maxLength: 3 }));
  const property = fc.asyncProperty(change, async ([which, place, removed, added]) => {
    const original = originals[which];
    const at = place % original.length;
    const changed = Buffer.concat([original.subarray(0, at), added, original.subarray(at + removed)]);
    // Bytes after the last newline are a torn line, which is no record.
    fc.pre(!changed.subarray(0, changed.lastIndexOf("\n") + 1).equals(original));
    writeFileSync(files[which], changed);
    const { integrity } = await new Verifier(folder).check();
    writeFileSync(files[which], original);
    expect(integrity.ok).toBe(false);
    expect(integrity.counts.verified).toBeLessThanOrEqual(count);
  });
  await fc.assert(property, fuzzOptions(200));
}, 0);
