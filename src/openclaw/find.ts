import { execFile } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { locateOpenClaw } from "./locations.ts";

/** The user's OpenClaw. */
export interface OpenClaw {
  /** Such as `2026.9.6`. */
  version: string;
  /** The program and first arguments that run its command line. */
  command: [string, ...string[]];
  /** Its npm package, with `dist/` and `docs/`. Unknown where a wrapper script hides it. */
  packageDir?: string;
}

export interface CliResult {
  ok: boolean;
  stdout: string;
  stderr: string;
  /** When it failed, the end of what it said, on one line. */
  complaint?: string;
}

const CLI_TIMEOUT_MS = 300_000;

/** Looks in `OPENCLAW_PACKAGE`, on the PATH, and then where OpenClaw's installers put their wrappers. */
export async function findOpenClaw(env: NodeJS.ProcessEnv = process.env): Promise<OpenClaw | undefined> {
  if (env.OPENCLAW_PACKAGE) return fromPackage(resolve(env.OPENCLAW_PACKAGE));
  const { home } = locateOpenClaw(env);
  const folders = [...(env.PATH ?? "").split(delimiter), join(home, ".openclaw/bin"), join(home, ".local/bin")];
  const program = folders.map((folder) => join(folder, "openclaw")).find(existsSync);
  if (!program) return undefined;

  // npm links the program into its package, but on Windows writes a shim beside `node_modules`.
  const known =
    fromPackage(dirname(realpathSync(program))) ?? fromPackage(join(dirname(program), "node_modules/openclaw"));
  if (known) return known;
  const { stdout } = await runOpenClaw({ command: [program] }, ["--version"], env);
  const version = /\d{4}\.\d+\.\d+\S*/.exec(stdout)?.[0];
  return version === undefined ? undefined : { version, command: [program] };
}

/** Never rejects: a command that fails or cannot start is not `ok`. */
export async function runOpenClaw(
  { command: [program, ...first] }: Pick<OpenClaw, "command">,
  args: string[],
  env: NodeJS.ProcessEnv = process.env,
): Promise<CliResult> {
  const options = { env: { ...env, NO_COLOR: "1" }, timeout: CLI_TIMEOUT_MS, maxBuffer: 2 ** 28 };
  try {
    const running = promisify(execFile)(program, [...first, ...args], options);
    running.child.stdin?.end();
    return { ok: true, ...(await running) };
  } catch (error) {
    const { stdout = "", stderr = "", message } = error as Error & Partial<CliResult>;
    const said = stderr.trim() || stdout.trim() || message.trim();
    return {
      ok: false,
      stdout,
      stderr,
      complaint: said
        .split(/\s*\n\s*/)
        .slice(-3)
        .join(" ")
        .slice(-600),
    };
  }
}

function fromPackage(packageDir: string): OpenClaw | undefined {
  const launcher = join(packageDir, "openclaw.mjs");
  if (!existsSync(launcher)) return undefined;
  const { version } = JSON.parse(readFileSync(join(packageDir, "package.json"), "utf8"));
  return { version, command: [process.execPath, launcher], packageDir };
}
