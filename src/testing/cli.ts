import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { SELF } from "#cli/self.ts";

type Environment = NodeJS.ProcessEnv & { HOME: string };

/** Runs the built command line to its end, with only the variables given. */
export function cli(env: Environment, args: string[], file = SELF.cli) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(process.execPath, [file, ...args], { env, cwd: env.HOME }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    onTestFinished(() => void child.kill());
  });
}

/** Starts a command that serves, and waits until it has printed `ready`. */
export async function servingCli(env: Environment, args: string[], ready = /Ctrl-C/, file = SELF.cli) {
  const child = spawn(process.execPath, [file, ...args], { env, cwd: env.HOME });
  const closed = once(child, "close");
  let output = "";
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        if (ready.test(output)) resolve();
      });
    }
    closed.then(() => reject(new Error(`${args[0]} ended early: ${output}`)));
  });
  const stop = async (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return (await closed)[0];
  };
  const url = /http:\/\/localhost:\d+/.exec(output)?.[0] ?? "";
  return { url, output: () => output, stop, [Symbol.asyncDispose]: async () => void (await stop()) };
}
