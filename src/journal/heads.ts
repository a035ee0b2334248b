import { constants, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Head } from "#model/seal.ts";
import { HEADS, namesIn, textOf } from "./layout.ts";
import { signerOf } from "./signing.ts";

/** One disk sector, which is written whole or not at all. Replacing the file instead would cost a flush each time. */
const HEAD_BYTES = 512;
const IN_PLACE = constants.O_WRONLY | constants.O_CREAT;

export function headFile(folder: string, stream: string): string {
  return join(folder, HEADS, `${stream}.json`);
}

export function streamsWithHeads(folder: string): string[] {
  return namesIn(join(folder, HEADS))
    .filter((name) => name.endsWith(".json"))
    .map((name) => name.slice(0, -".json".length));
}

export function headText(folder: string, stream: string): string | undefined {
  return textOf(headFile(folder, stream));
}

/** The head in a text, if its signature holds. Whose signature it is remains to be checked. */
export function parseHead(text: string | undefined): Head | undefined {
  try {
    return text && signerOf(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function writeHead(folder: string, stream: string, text: string, flush: boolean): void {
  if (flush) mkdirSync(join(folder, HEADS), { recursive: true, mode: 0o700 });
  const sector = `${text.padEnd(HEAD_BYTES - 1)}\n`;
  writeFileSync(headFile(folder, stream), sector, { flag: IN_PLACE as unknown as string, mode: 0o600, flush });
}
