import { hash } from "node:crypto";
import { renameSync } from "node:fs";
import type { SavedHistory } from "#engine/rv/history.ts";
import { textOf } from "#journal/layout.ts";
import type { Positions } from "#journal/reader.ts";
import { replaceFile } from "#journal/replace-file.ts";

const VERSION = 1;
const FRAME = /^\{"version":(\d+),"sha256":"([\da-f]{64})","state":/;

/** The fold of every journal record up to `positions`. */
export interface Snapshot {
  positions: Positions;
  history: SavedHistory;
  /** What the masker knows, keyed. */
  memos: string[];
}

/** The file is plain JSON. Its digest covers the exact text of `state`, so that any damage shows. */
export function writeSnapshot(file: string, snapshot: Snapshot): void {
  const state = JSON.stringify(snapshot);
  replaceFile(file, `{"version":${VERSION},"sha256":"${hash("sha256", state)}","state":${state}}`);
}

/** Nothing where there is no file. Throws, with the cause as a clause, where it cannot be used. */
export function readSnapshot(file: string): Snapshot | undefined {
  const text = textOf(file)?.trimEnd();
  if (text === undefined) return undefined;
  const [frame = "", version, digest] = FRAME.exec(text) ?? [];
  if (version && Number(version) !== VERSION)
    throw new Error(`it has format ${version}, and this release reads ${VERSION}`);
  const state = text.slice(frame.length, -1);
  if (hash("sha256", state) !== digest) throw new Error("it is damaged");
  return JSON.parse(state);
}

/** Returns the file's new name, if it could be moved. */
export function setAside(file: string, now: number): string | undefined {
  const aside = `${file}.damaged-${now}`;
  try {
    renameSync(file, aside);
    return aside;
  } catch {
    return undefined;
  }
}
