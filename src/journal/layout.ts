import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { keepOnce } from "./keep-once.ts";

export const HEADS = "heads";
export const ID = "id";
export const SIGNING_KEY = "signing-key";

export function journalId(folder: string): string {
  return keepOnce(join(folder, ID), randomUUID);
}

/** A segment is named after its first record, so that names sort as the records do. */
export function segmentName(stream: string, firstSeq: number): string {
  return `${stream}/${String(firstSeq).padStart(12, "0")}.jsonl`;
}

export function streamsOf(folder: string): string[] {
  return namesIn(folder).filter((name) => name !== HEADS && name !== ID && !name.startsWith(SIGNING_KEY));
}

/** One stream's segments in order, as paths under the journal folder. */
export function segmentsIn(folder: string, stream: string): string[] {
  return namesIn(join(folder, stream))
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => `${stream}/${name}`);
}

export function namesIn(folder: string): string[] {
  return unlessGone(() => readdirSync(folder).sort()) ?? [];
}

export function textOf(file: string): string | undefined {
  return unlessGone(() => readFileSync(file, "utf8").trim());
}

/** Any file may be pruned or deleted between two steps of a reader. */
export function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}
