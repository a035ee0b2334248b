import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { isDamage } from "#model/audit.ts";
import { note, readLines, relink, rewrite, writeStream } from "#testing/journal.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { wholeJournal } from "./export.ts";
import { headFile } from "./heads.ts";
import { Signer } from "./signing.ts";
import { Verifier } from "./verifier.ts";
import { verifyExport } from "./verify-export.ts";
import { HEAD_RECORDS, JournalWriter } from "./writer.ts";

const verify = async (folder, key) => (await new Verifier(folder, key).check()).integrity;
const firstBad = ({ faults }) => faults.find(isDamage);

function exported(folder, { heads = true } = {}) {
  const file = join(scratchFolder(), "audit.jsonl");
  const whole = wholeJournal(folder);
  writeFileSync(file, Buffer.concat([...whole.chunks]));
  if (heads) writeFileSync(`${file}.heads`, whole.heads);
  return file;
}

const edited = (line) => ({ ...line, text: line.text.replace('"at":1', '"at":2') });
const resigned = (signer) => (text) => signer.sign(text.replace(/,"public_key".*/, "}}"), 2);

/** Each gets a stream's lines and the index of a victim, and gives the record that must be named. */
const TAMPERING = {
  "an edit": (lines, at) => {
    rewrite(lines, lines.with(at, edited(lines[at])));
    return at + 1;
  },
  "a removal": (lines, at) => {
    rewrite(lines, lines.toSpliced(at, 1));
    return at + 1;
  },
  "a reordering": (lines, at) => {
    const other = (at + 3) % lines.length;
    const swapped = lines.with(at, { ...lines[at], text: lines[other].text });
    rewrite(lines, swapped.with(other, { ...lines[other], text: lines[at].text }));
    return Math.min(at, other) + 1;
  },
  "a cut tail": (lines, at) => {
    rewrite(lines, lines.slice(0, at));
    return at + 1;
  },
  "a deleted segment": (lines, at) => {
    rmSync(lines[at].file);
    return lines.find(({ file }) => file === lines[at].file).seq;
  },
  "a recomputed chain": (lines, at) => {
    rewrite(lines, relink(lines.with(at, edited(lines[at]))));
    return at + 1;
  },
  "a recomputed chain without its checkpoints": (lines, at) => {
    const kept = lines.with(at, edited(lines[at])).filter(({ type }) => type !== "checkpoint");
    rewrite(lines, relink(kept));
  },
  "a chain signed with another key": (lines, at) => {
    rewrite(lines, relink(lines.with(at, edited(lines[at])), resigned(new Signer(scratchFolder()))));
    return at + 1;
  },
};

describe.each(Object.entries(TAMPERING))("%s", (_, tamper) => {
  test("is detected and named, in the folder, by a verifier that had passed it, and in an export", async () => {
    const days = fc.array(fc.integer({ min: 3, max: 12 }), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(days, fc.nat(), async (perDay, victim) => {
      const folder = scratchFolder();
      const stream = writeStream(folder, perDay);
      writeStream(folder, [2]);
      const running = new Verifier(folder);
      expect((await running.check()).integrity).toMatchObject({ ok: true, faults: [] });

      const lines = readLines(folder).filter((line) => line.stream === stream);
      const seq = tamper(lines, victim % lines.length);
      const results = [await verify(folder), (await running.check()).integrity, await verifyExport(exported(folder))];
      for (const result of results) {
        expect(result.ok).toBe(false);
        expect(firstBad(result)).toMatchObject({ stream, state: "invalid" });
        if (seq) expect([firstBad(result).from <= seq, seq <= firstBad(result).to]).toEqual([true, true]);
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 20 });
  });
});

test("an edit is pinned to its line, and what a signature still reaches stays verified", async () => {
  const folder = scratchFolder();
  const stream = writeStream(folder, [4, 6]);
  const lines = readLines(folder);
  rewrite(lines, lines.with(7, edited(lines[7])));
  const result = await verify(folder);
  expect(firstBad(result)).toMatchObject({ from: 8, to: 8, file: `${stream}/000000000006.jsonl`, line: 3 });
  expect(result.ranges.map(({ state, records }) => `${records} ${state}`).join()).toBe(
    "5 verified,2 unchecked,1 invalid,4 verified",
  );
});

describe("a stream that was never closed", () => {
  /** The folder as a kill would leave it. */
  function killedAfter(count) {
    const [folder, copy] = [scratchFolder(), scratchFolder()];
    const writer = new JournalWriter(folder);
    for (let n = 0; n < count; n++) writer.append(note(n));
    cpSync(folder, copy, { recursive: true });
    writer.close();
    return copy;
  }

  test("leaves fewer records unchecked than the stated number, and shows any deeper cut", async () => {
    const folder = killedAfter(3 * HEAD_RECORDS - 1);
    expect(await verify(folder)).toMatchObject({ ok: true, counts: { unchecked: HEAD_RECORDS - 1 } });
    const lines = readLines(folder);
    rewrite(lines, lines.slice(0, -HEAD_RECORDS));
    expect(firstBad(await verify(folder))).toMatchObject({ cause: "cut" });
  });

  test("is not called tampered for a torn last line", async () => {
    const folder = killedAfter(HEAD_RECORDS);
    appendFileSync(readLines(folder)[0].file, '{"v":1,"jour');
    expect(await verify(folder)).toMatchObject({ ok: true, faults: [{ cause: "torn", state: "unchecked" }] });
    expect((await verifyExport(exported(folder))).ok).toBe(true);
  });

  test("is not called tampered for what a power cut took", async () => {
    vi.setSystemTime(1e12);
    const folder = killedAfter(HEAD_RECORDS);
    vi.useRealTimers();
    const lines = readLines(folder);
    rewrite(lines, lines.slice(0, 10));
    const { ok, faults } = await verify(folder);
    expect([ok, faults.at(-1)]).toMatchObject([true, { cause: "power-cut", from: 11, to: HEAD_RECORDS }]);
  });

  test("says in an export without heads that it may go on", async () => {
    const { ok, faults } = await verifyExport(exported(killedAfter(3), { heads: false }));
    expect([ok, faults.map(({ cause }) => cause)]).toEqual([true, ["unsigned", "open-end"]]);
  });
});

describe("other damage", () => {
  test.each([
    ["a deleted stream", "missing", (folder, stream) => rmSync(join(folder, stream), { recursive: true })],
    ["a deleted head", "no-head", (folder, stream) => rmSync(headFile(folder, stream))],
    [
      "a stream deleted with its head",
      "missing",
      (folder, stream) => {
        rmSync(join(folder, stream), { recursive: true });
        rmSync(headFile(folder, stream));
      },
    ],
    [
      "an edited head",
      "no-head",
      (folder, stream) => {
        const file = headFile(folder, stream);
        writeFileSync(file, readFileSync(file, "utf8").replace('"seq":4', '"seq":3'));
      },
    ],
    ["a line of rubbish", "garbled", (_, __, lines) => rewrite(lines, lines.with(1, { ...lines[1], text: "\0\0{" }))],
    ["a repeated line", "misplaced", (_, __, lines) => rewrite(lines, lines.toSpliced(1, 0, lines[1]))],
    ["a line added at the end", "past-end", (_, __, lines) => rewrite(lines, relink([...lines, lines[0]]))],
    [
      "a segment that cannot be read",
      "no-access",
      (_, __, [{ file }]) => {
        rmSync(file);
        mkdirSync(file);
      },
    ],
    [
      "a segment that is a loop of links",
      "no-access",
      (_, __, [{ file }]) => {
        rmSync(file);
        symlinkSync(file, file);
      },
    ],
  ])("%s is %s", async (_, cause, damage) => {
    const folder = scratchFolder();
    const stream = writeStream(folder, [3]);
    const lines = readLines(folder);
    writeStream(folder, [1]);
    damage(folder, stream, lines);
    expect(firstBad(await verify(folder))).toMatchObject({ stream, cause });
  });

  test("a record made anew with a new key passes only until the old key is named", async () => {
    const [folder, forged] = [scratchFolder(), scratchFolder()];
    writeStream(folder, [3]);
    writeStream(forged, [3]);
    const key = (await verify(folder)).public_key;
    expect((await verifyExport(exported(forged))).ok).toBe(true);
    expect(firstBad(await verifyExport(exported(forged), { key }))).toMatchObject({ cause: "other-key" });
  });
});

test("an export verifies as Windows saves it, and another kind of file is refused", async () => {
  const folder = scratchFolder();
  writeStream(folder, [3, 3]);
  const file = exported(folder, { heads: false });
  const clean = await verifyExport(file);
  writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").trim().replaceAll("\n", "\r\n\r\n")}`);
  expect(await verifyExport(file)).toEqual(clean);
  expect(clean).toMatchObject({ ok: true, counts: { verified: 8 } });
  writeFileSync(file, "time,verdict\n");
  await expect(verifyExport(file)).rejects.toThrow("holds no journal records");
});
