import { join } from "node:path";
import { PRODUCT } from "#model/product.ts";
import { pasteable } from "#openclaw/command-line.ts";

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
  return pasteable(PRODUCT, ["node", SELF.cli], args);
}
