import { type Command, CommanderError, program } from "commander";
import { PRODUCT, VERSION } from "#model/product.ts";
import { UserError } from "#model/user-error.ts";
import { loadCommands } from "./load-commands.ts";

const FAILED = 1;
const BAD_INPUT = 2;

/** Commander would exit with 1 on bad usage, and added commands inherit no settings. */
function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  // The system's own errors, such as a full disk, name their cause and path; only our faults need a stack.
  const plain = error instanceof UserError || (error instanceof Error && "syscall" in error);
  console.error(plain ? `error: ${error.message}` : error);
  return error instanceof UserError ? BAD_INPUT : FAILED;
}

export async function main(): Promise<void> {
  // A reader such as `head` may leave before the end.
  process.stdout.on("error", (error: NodeJS.ErrnoException) =>
    process.exit(error.code === "EPIPE" ? 0 : report(error)),
  );

  try {
    program
      .name(PRODUCT)
      .description("Judges every OpenClaw tool call before it runs, keeps a tamper-evident record, and shows why.")
      .version(VERSION);
    const called = process.argv[2];
    if (called !== "--version" && called !== "-V")
      await loadCommands(program, import.meta.glob(["./commands/*.ts", "!**/*.test.ts"]), called);
    throwInsteadOfExiting(program);
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}
