import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { segmentsOf } from "#journal/reader.ts";
import { JournalWriter } from "#journal/writer.ts";

export const DAY = 86_400_000;
export const START = new Date(2026, 0, 1, 12).getTime();

export function note(reason, at = Date.now()) {
  return { type: "stop", at, body: { reason: String(reason) } };
}

/** A closed stream with a segment for each day, and so many records in it. */
export function writeStream(folder, perDay) {
  const writer = new JournalWriter(folder);
  for (const [day, count] of perDay.entries()) {
    for (let n = 0; n < count; n++) writer.append(note(`记录 ${day}.${n}`, START + day * DAY));
  }
  writer.close();
  return writer.stream;
}

/** Every line of the journal, with its file and what it says. */
export function readLines(folder) {
  return segmentsOf(folder).flatMap((segment) => {
    const file = join(folder, segment);
    const texts = readFileSync(file, "utf8").split("\n").slice(0, -1);
    return texts.map((text) => ({ file, text, ...JSON.parse(text) }));
  });
}

/** Puts `lines` in the place of `old`, as someone with an editor would. */
export function rewrite(old, lines) {
  for (const file of new Set(old.map((line) => line.file))) {
    writeFileSync(file, lines.flatMap((line) => (line.file === file ? `${line.text}\n` : [])).join(""));
  }
}

/** The lines of one stream, numbered and linked anew. `sign` remakes a checkpoint. */
export function relink(lines, sign = (text) => text) {
  let prev = "";
  return lines.map((line, index) => {
    const linked = JSON.stringify({ ...JSON.parse(line.text), seq: index + 1, prev });
    const text = line.type === "checkpoint" ? sign(linked) : linked;
    prev = hash("sha256", text);
    return { ...line, text };
  });
}
