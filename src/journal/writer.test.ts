import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, globSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { DAY, note, readLines, START, writeStream } from "#testing/journal.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { headText, parseHead } from "./heads.ts";
import { linesFrom } from "./lookup.ts";
import { planPrune, prune } from "./prune.ts";
import { follow } from "./reader.ts";
import { ANNOUNCE_MS } from "./segment-sizes.ts";
import { Verifier } from "./verifier.ts";
import { JournalWriter } from "./writer.ts";

const verify = async (folder) => (await new Verifier(folder).check()).integrity;
const reasons = (lines) => [...lines].flatMap((line) => (line.record ?? line).body.reason ?? []);

function open(folder = join(scratchFolder(), "journal")) {
  const writer = new JournalWriter(folder);
  onTestFinished(() => writer.close());
  return { folder, writer };
}

/** Arguments for a Node process in which `script` has a `writer`. */
const withWriter = (folder, script) => [
  "--input-type=module",
  "--eval",
  `import { JournalWriter } from ${JSON.stringify(new URL("writer.ts", import.meta.url))};
   const writer = new JournalWriter(${JSON.stringify(folder)});
   const append = (reason) => writer.append({ type: "stop", at: Date.now(), body: { reason } });
   ${script}`,
];

test("segments rotate by size and by day, each ends in a checkpoint, and all is private", async () => {
  const { folder, writer } = open();
  for (let n = 0; n < 10; n++) writer.append(note("x".repeat(1 << 20), START));
  writer.append(note("next day", START + DAY));
  writer.close();
  const files = Object.values(Object.groupBy(readLines(folder), ({ file }) => file));
  expect(files.map((lines) => `${lines.length} ${lines.at(-1).type}`)).toEqual([
    "9 checkpoint",
    "3 checkpoint",
    "2 checkpoint",
  ]);
  expect(await verify(folder)).toMatchObject({ ok: true, counts: { verified: 14 } });
  for (const name of [".", ...globSync("**", { cwd: folder })]) {
    const stats = statSync(join(folder, name));
    expect(stats.mode & 0o777).toBe(stats.isDirectory() ? 0o700 : 0o600);
  }
});

test("the head follows a record by itself, and a closed stream can go on", async () => {
  const { folder, writer } = open();
  writer.append(note("one"));
  writer.close();
  writer.append(note("two"));
  await expect.poll(() => parseHead(headText(folder, writer.stream))).toMatchObject({ seq: 3, synced: 3 });
  expect(await verify(folder)).toMatchObject({ ok: true, faults: [] });
});

test("a process that exits without closing leaves a closed stream", async () => {
  const folder = scratchFolder();
  execFileSync(process.execPath, withWriter(folder, 'append("last"); process.exit()'));
  expect(readLines(folder).at(-1).body.closed).toBe(true);
  expect(await verify(folder)).toMatchObject({ ok: true, faults: [] });
});

test("writers that start and write at once share one key, and verify while they write", async () => {
  const folder = join(scratchFolder(), "journal");
  const script = "for (let n = 0; n < 3000; n++) append(String(n))";
  const exits = [1, 2, 3].map(() => once(spawn(process.execPath, withWriter(folder, script)), "exit"));
  let writing = true;
  void Promise.all(exits).then(() => (writing = false));
  const verifier = new Verifier(folder);
  for (; writing; await setTimeout(20)) expect((await verifier.check()).integrity.ok).toBe(true);
  expect(await verify(folder)).toMatchObject({ ok: true, streams: 3, faults: [] });
  expect(reasons(readLines(folder))).toHaveLength(9000);
});

test.skipIf(process.platform === "win32")("a write that the disk takes only in part leaves no trace", async () => {
  const folder = scratchFolder();
  // A limit on the size of files stops a write halfway, as a full disk does.
  const script = `append("before"); try { append("x".repeat(1e5)) } catch (error) { append(error.code) }`;
  execFileSync("/bin/sh", ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, ...withWriter(folder, script)]);
  expect(reasons(readLines(folder))).toEqual(["before", "EFBIG"]);
  expect(await verify(folder)).toMatchObject({ ok: true, faults: [] });
});

test("a deleted folder swallows no record, and the loss is on record", async () => {
  const { folder, writer } = open();
  writer.append(note("lost"));
  rmSync(folder, { recursive: true });
  writer.append(note("kept"));
  expect(readLines(folder)).toMatchObject([{ type: "gap", body: { lost: 1 } }, { body: { reason: "kept" } }]);
  expect((await verify(folder)).faults[0]).toMatchObject({ cause: "missing", from: 1, to: 1 });
});

test("a folder that is moved away is noticed by upkeep, and one that cannot be made again throws", () => {
  const { folder, writer } = open();
  writer.append(note("moved"));
  renameSync(folder, `${folder}-old`);
  writer.maintain();
  expect(readLines(folder)[0].type).toBe("gap");

  rmSync(folder, { recursive: true });
  writeFileSync(folder, "");
  expect(() => writer.append(note("refused"))).toThrow();
  writer.maintain();
  expect(writer.problem).toContain(folder);
  rmSync(folder);
  writer.append(note("mended"));
  expect(reasons(readLines(folder))).toEqual(["mended"]);
});

test("a follower gets each whole line once, also from a writer that was long quiet", async () => {
  const { folder, writer } = open();
  const positions = {};
  writer.append(note("one"));
  expect(reasons(follow(folder, positions))).toEqual(["one"]);

  const [{ file }] = readLines(folder);
  execFileSync("touch", ["-t", "202001010000", file]);
  writeStream(folder, [1]);
  await setTimeout(40);
  expect(reasons(follow(folder, positions))).toHaveLength(1);
  vi.setSystemTime(Date.now() + ANNOUNCE_MS);
  writer.append(note("two"));
  vi.useRealTimers();
  appendFileSync(file, '{"half');
  expect(reasons(follow(folder, positions))).toEqual(["two"]);
  expect([...follow(folder, positions)]).toEqual([]);
});

test("lines are looked up by number", () => {
  const folder = scratchFolder();
  const stream = writeStream(folder, [3, 3]);
  const lines = readLines(folder);
  expect(linesFrom(folder, stream, 3, 3)).toEqual(lines.slice(2, 5).map(({ text }) => text));
  expect(linesFrom(folder, `../${stream}`, 1)).toEqual([]);
});

test("pruning takes whole old segments, again and again, and the rest verifies", async () => {
  const folder = scratchFolder();
  writeStream(folder, [2]);
  const stream = writeStream(folder, [2, 2, 2]);
  prune(folder, await planPrune(folder, START + DAY));
  expect(await verify(folder)).toMatchObject({ ok: true, faults: [], counts: { pruned: 6 } });
  expect((await planPrune(folder, START + DAY)).removals).toEqual([]);
  prune(folder, await planPrune(folder, START + 2 * DAY));
  expect(reasons(readLines(folder))).toEqual(["记录 2.0", "记录 2.1"]);
  expect(await verify(folder)).toMatchObject({ ok: true, counts: { pruned: 9 }, pruned: { through: { [stream]: 6 } } });

  rmSync(readLines(folder).findLast(({ type }) => type === "prune").file);
  expect((await verify(folder)).faults[0]).toMatchObject({ stream, cause: "missing", from: 4, to: 6 });
});

test("a writer goes on after its own segment was pruned", async () => {
  const { folder, writer } = open();
  writer.append(note("old"));
  prune(folder, await planPrune(folder, Date.now() + DAY));
  writer.append(note("new"));
  expect(reasons(readLines(folder))).toEqual(["new"]);
  expect(await verify(folder)).toMatchObject({ ok: true, counts: { pruned: 1 } });
});

test("a forced prune clears old damage, and its note says so", async () => {
  const folder = scratchFolder();
  rmSync(join(folder, writeStream(folder, [2])), { recursive: true });
  prune(folder, await planPrune(folder, Date.now() + DAY));
  expect((await verify(folder)).ok).toBe(true);
  expect(readLines(folder)[0].body.damaged).toBe(true);
});
