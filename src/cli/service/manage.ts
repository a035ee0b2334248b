import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ownCommand, SELF } from "#cli/self.ts";
import { runningPort, serve } from "#cli/serving.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { replaceFile } from "#journal/replace-file.ts";
import { UserError } from "#model/user-error.ts";
import { locatorsInForce } from "#openclaw/command-line.ts";
import { type Argv, type Job, type ServiceManager, serviceManager } from "./managers.ts";

const START_MS = 30_000;

/** Returns once the service answers. One that does not is removed again. */
export async function installService(port?: number): Promise<ServiceManager> {
  const manager = serviceManager();
  const yourself = `have your system start \`${ownCommand("serve")}\` instead`;
  if (!manager) throw new UserError(`Services need systemd or launchd: ${yourself}.`);
  if (SELF.cli.includes(`${sep}_npx${sep}`)) {
    throw new UserError("A service cannot run from npx's cache, which npm may clear: install the package first.");
  }

  const folder = dataFolder();
  uninstallService();
  if (await runningPort(folder)) throw new UserError("The server is running in a terminal: stop it, then try again.");
  // A trial shows a busy port or an unwritable folder here, and not in the service's log.
  await (await serve(folder, port)).close();

  const job: Job = {
    command: [process.execPath, SELF.cli, "serve", ...(port === undefined ? [] : ["--port", String(port)])],
    // The scan finds OpenClaw on the PATH.
    variables: [["PATH", process.env.PATH ?? ""], ...locatorsInForce()],
  };
  replaceFile(manager.file, manager.describe(job));
  const failure = manager.start.values().map(complaintOf).find(Boolean);
  for (const deadline = Date.now() + START_MS; !failure && Date.now() < deadline; await setTimeout(200)) {
    if (await runningPort(folder)) return manager;
  }
  uninstallService();
  throw new UserError(`The service did not start (${failure ?? "its server never answered"}): ${yourself}.`);
}

/** Returns the file that it removed, if there was a service. */
export function uninstallService(): string | undefined {
  const manager = serviceManager();
  if (!manager || !existsSync(manager.file)) return undefined;
  // Stopping fails for a service that never started, which is as good.
  complaintOf(manager.stop);
  rmSync(manager.file);
  return manager.file;
}

function complaintOf([program, ...args]: Argv): string | undefined {
  const { status, stderr, error } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? undefined : `${program}: ${error?.message ?? stderr.trim().split("\n")[0]}`;
}
