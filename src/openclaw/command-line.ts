import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { OpenClaw } from "./find.ts";

/** The variables that choose which OpenClaw and which data folder a command acts on. */
const LOCATORS = [
  "OPENCLAW_HOME",
  "OPENCLAW_STATE_DIR",
  "OPENCLAW_CONFIG_PATH",
  "OPENCLAW_PACKAGE",
  "OPENCLAW_GUARD_HOME",
];

export function locatorsInForce(): [name: string, value: string][] {
  return LOCATORS.flatMap((name) => (process.env[name] ? [[name, process.env[name]] as [string, string]] : []));
}

/** A command for OpenClaw that works when pasted into another terminal. */
export function commandLine({ command }: OpenClaw, ...args: string[]): string {
  return pasteable("openclaw", command, args);
}

/** Calls a program by `name` where the PATH leads to it, and else by `command`, whose last word is its file. */
export function pasteable(name: string, command: string[], args: string[]): string {
  // npm puts `node_modules/.bin` on the PATH only while it runs us, as under npx.
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  const onPath = found && [found, realpathSync(found)].includes(command.at(-1) ?? "");
  const words = [...(onPath ? [name] : command), ...args].map(shellWord);
  // Windows has no way to set a variable for one command, so one that is in force there was set for good.
  const variables = process.platform === "win32" ? [] : locatorsInForce();
  return [...variables.map(([key, value]) => `${key}=${shellWord(value)}`), ...words].join(" ");
}

export function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w:\\/.@=-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w:/.@=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
