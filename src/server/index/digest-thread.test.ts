import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { dataFolder } from "#guard/data-folder.ts";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal } from "#guard/rehearsal.ts";
import { segmentsOf } from "#journal/reader.ts";
import { JournalWriter } from "#journal/writer.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { digestsOf } from "./digest.ts";
import { digestsAhead } from "./digest-thread.ts";
import { pageOfActions } from "./find.ts";
import { JournalIndex } from "./journal-index.ts";

const CALLS = 3000;

/** Over 20 MB in two streams, with text that JSON must escape, and a broken line. */
function largeJournal() {
  const folder = dataFolder(scratchFolder());
  const writers = [new JournalWriter(folder.journal), new JournalWriter(folder.journal)];
  let records = 0;
  const record = (entry) => void writers[records++ % 2].append(entry);
  const rehearsal = new Rehearsal(assemblePolicy(), undefined, { record }).say("整理 \ud83d");
  for (let call = 0; call < CALLS; call++)
    rehearsal.play("write", { path: `发票-${call}.md`, content: '"a row"\n'.repeat(600) });
  for (const writer of writers) writer.close();
  const segments = segmentsOf(folder.journal);
  appendFileSync(join(folder.journal, segments[0]), "no record\n");
  return { folder, backlog: { journal: folder.journal, segments, positions: {} } };
}

async function drain(digests, pauseMs = 0) {
  const all = [];
  for (const digest of digests) {
    if (!digest) await setImmediate();
    else if (all.push(digest) === 1) await setTimeout(pauseMs);
  }
  return all;
}

test("the thread gives what reading in place gives, also to a reader that falls behind", async () => {
  const { backlog } = largeJournal();
  const expected = [...digestsOf(backlog)];
  expect(expected.filter(({ fact }) => !fact)).toHaveLength(1);
  expect(await drain(digestsAhead(backlog), 1000)).toEqual(expected);
});

test("a fault on the thread reaches the reader", async () => {
  await expect(drain(digestsAhead({ journal: "", segments: [7], positions: {} }))).rejects.toThrow(/string/);
});

test("a large rebuild that is broken off goes on where it stopped", async () => {
  const { folder } = largeJournal();
  {
    using first = new JournalIndex(folder);
    while (!first.advance() && !first.progress) await setImmediate();
  }
  using index = new JournalIndex(folder);
  await index.catchUp();
  expect(index.database.column("SELECT count(*) FROM actions WHERE finished")).toEqual([CALLS]);
  expect((await pageOfActions(index, { q: "发票-2999." }, 10)).found).toHaveLength(1);
});
