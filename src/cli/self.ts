import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PRODUCT } from "#model/product.ts";

/** Every chunk of the command line is built into `dist/cli/`, and this source lies as deep. */
const ROOT = join(import.meta.dirname, "../..");

/** The parts of this installation. */
export const SELF = {
  cli: join(ROOT, "dist/cli/index.js"),
  plugin: join(ROOT, "dist/plugin"),
  dashboard: join(ROOT, "dist/dashboard"),
  examples: join(ROOT, "examples"),
} as const;

/** How to call this installation's command line from any folder, ready to paste. */
export function ownCommand(...args: string[]): string {
  // npm puts `node_modules/.bin` on the PATH only while it runs us, as under npx.
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const found = folders.map((folder) => join(folder, PRODUCT)).find(existsSync);
  const program = found && realpathSync(found) === SELF.cli ? [PRODUCT] : ["node", SELF.cli];
  return [...program, ...args].map(shellWord).join(" ");
}

export function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w:\\/.@=-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w:/.@=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
