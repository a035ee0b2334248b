import { accessSync, constants, mkdirSync } from "node:fs";
import type { DataFolder } from "#guard/data-folder.ts";
import { UserError } from "#model/user-error.ts";
import { shellWord } from "#openclaw/command-line.ts";
import { readConfig } from "#openclaw/config/read.ts";
import { findOpenClaw, type OpenClaw } from "#openclaw/find.ts";
import { type Hook, type HookState, hookState } from "#openclaw/hook-state.ts";
import { installHook } from "#openclaw/install.ts";
import { SELF } from "./self.ts";

export const NO_OPENCLAW = "OpenClaw was not found: put `openclaw` on the PATH, or set OPENCLAW_PACKAGE to its folder.";

export async function requireOpenClaw(): Promise<OpenClaw> {
  const openclaw = await findOpenClaw();
  if (!openclaw) throw new UserError(NO_OPENCLAW);
  return openclaw;
}

/** A gateway that runs as a service never sees this shell's variables, so its config must name the data folder. */
export function hookFor(folder: DataFolder): Hook {
  return { source: SELF.plugin, dataFolder: process.env.OPENCLAW_GUARD_HOME ? folder.root : undefined };
}

/** A shell that lacks the variable must not show an empty folder, nor move the plugin away from its record. */
export function strayFolderFault(folder: DataFolder, { dataFolder }: HookState): string | undefined {
  if (process.env.OPENCLAW_GUARD_HOME || !dataFolder || dataFolder === folder.root) return undefined;
  return `The plugin keeps its record in ${dataFolder}: set OPENCLAW_GUARD_HOME=${shellWord(dataFolder)} here too.`;
}

/** Makes the data folder if it is missing. */
export function unwritableFolderFault({ root }: DataFolder): string | undefined {
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    accessSync(root, constants.W_OK);
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return `The data folder ${root} cannot be written (${code}): make it writable, or set OPENCLAW_GUARD_HOME.`;
  }
}

/** Installs the plugin where need be, and says what changed. */
export async function ensureHook(openclaw: OpenClaw, folder: DataFolder): Promise<void> {
  const hook = hookFor(folder);
  const fault = strayFolderFault(folder, hookState(readConfig(), hook)) ?? unwritableFolderFault(folder);
  if (fault) throw new UserError(fault);
  const changes = await installHook(openclaw, hook, () =>
    console.log(`Installing the plugin through OpenClaw ${openclaw.version}, which takes some seconds...`),
  );
  for (const change of changes) console.log(`  ${change}`);
  console.log(
    changes.length > 0
      ? "A running gateway loads the plugin at once; a stopped one, when it starts."
      : `The plugin is installed in OpenClaw ${openclaw.version}. Nothing changed.`,
  );
}
