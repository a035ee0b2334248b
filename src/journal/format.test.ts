import { createPublicKey, hash, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLines, writeStream } from "#testing/journal.ts";
import { scratchFolder } from "#testing/scratch.ts";

test("the files are as docs/audit-format.md says, checked with none of the journal's own code", () => {
  const folder = scratchFolder();
  const stream = writeStream(folder, [2, 1]);
  const key = createPublicKey(readFileSync(join(folder, "signing-key")));
  const isSigned = (text) => {
    const { public_key, signature } = JSON.parse(text).body ?? JSON.parse(text);
    expect(public_key).toBe(key.export({ type: "spki", format: "der" }).toString("hex").slice(-64));
    const message = Buffer.from(text.slice(0, text.lastIndexOf(',"signature":')));
    return verify(null, message, key, Buffer.from(signature, "hex"));
  };

  const lines = readLines(folder);
  const hashes = lines.map(({ text }) => hash("sha256", text));
  expect(lines.map(({ seq, prev }) => [seq, prev])).toEqual(lines.map((_, n) => [n + 1, hashes[n - 1] ?? ""]));
  expect(lines.filter(({ type }) => type === "checkpoint").map(({ text }) => isSigned(text))).toEqual([true, true]);
  expect(lines.at(-1).file).toBe(join(folder, stream, "000000000004.jsonl"));

  const head = readFileSync(join(folder, "heads", `${stream}.json`), "utf8");
  expect([head.length, isSigned(head)]).toEqual([512, true]);
  expect(JSON.parse(head)).toMatchObject({ v: 1, stream, seq: 5, hash: hashes[4], synced: 5, closed: true });
});
