import { readFileSync } from "node:fs";
import { replaceFile } from "#journal/replace-file.ts";
import type { DataFolder } from "./data-folder.ts";

/** Where a data folder's server last listened. It may have stopped since. */
export interface ServerAddress {
  port: number;
  pid: number;
  /** The folder that it served, of which this one may be a copy. */
  root: string;
}

export function noteServerAddress(folder: DataFolder, port: number): void {
  replaceFile(folder.server, JSON.stringify({ port, pid: process.pid, root: folder.root } satisfies ServerAddress));
}

export function lastServerAddress(folder: DataFolder): ServerAddress | undefined {
  try {
    const { port, pid, root } = JSON.parse(readFileSync(folder.server, "utf8"));
    return Number.isInteger(port) && Number.isInteger(pid) ? { port, pid, root } : undefined;
  } catch {
    return undefined;
  }
}
