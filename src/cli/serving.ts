import { readFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { InvalidArgumentError, Option } from "commander";
import open from "open";
import type { DataFolder } from "#guard/data-folder.ts";
import { PolicyStore } from "#guard/policy/store.ts";
import { lastServerAddress, noteServerAddress } from "#guard/server-address.ts";
import { DEFAULT_PORT } from "#model/product.ts";
import { UserError } from "#model/user-error.ts";
import { shellWord } from "#openclaw/command-line.ts";
import { type RunningServer, startServer } from "#server/serve.ts";
import { CODE_MINUTES, signInLink } from "#server/sign-in.ts";
import { ownCommand, SELF } from "./self.ts";

const ANSWER_MS = 5000;

export const portOption = new Option(
  "--port <number>",
  `the dashboard's port; 0 picks a free one (default: the port in settings.yaml, or ${DEFAULT_PORT})`,
).argParser((text: string): number => {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
});

export const noBrowserOption = new Option("--no-browser", "print the link and open no browser");

/** Serves a data folder, and leaves word there of the port. */
export async function serve(folder: DataFolder, port?: number): Promise<RunningServer> {
  const running = await runningPort(folder);
  if (running !== undefined) {
    throw new UserError(`The server is already running on port ${running}: see it with \`${ownCommand("open")}\`.`);
  }
  const server = await startServer({
    folder,
    port: port ?? new PolicyStore(folder).settings.port,
    assets: SELF.dashboard,
    command: ownCommand(),
  });
  const leaveWord = (): void => noteServerAddress(folder, server.port);
  leaveWord();
  server.services.follower.on("lost", leaveWord);
  return server;
}

/** The port on which this data folder's server answers, if it does. */
export async function runningPort(folder: DataFolder): Promise<number | undefined> {
  const address = lastServerAddress(folder);
  if (address?.root !== folder.root) return undefined;
  try {
    // Throws unless that process lives and is ours, so that the token never goes to whoever took the port after it.
    process.kill(address.pid, 0);
    const response = await fetch(`http://127.0.0.1:${address.port}/api/actions?limit=1`, {
      headers: { authorization: `Bearer ${readFileSync(folder.readToken, "utf8").trim()}` },
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return "items" in (await response.json()) ? address.port : undefined;
  } catch {
    return undefined;
  }
}

/** Resolves when the user or the system asks this process to end. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    // Under npm one Ctrl-C arrives twice, and the second must not cut the clean-up short.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

export async function showSignIn(folder: DataFolder, port: number, browser: boolean): Promise<void> {
  const link = signInLink(folder, port);
  console.log(`\nThe dashboard is at http://localhost:${port}`);
  console.log(`This link signs one browser in, within ${CODE_MINUTES} minutes:\n\n  ${link}\n`);
  await showInBrowser(link, port, browser);
}

/** Opens the link, or tells how to reach it from a machine that has a screen. */
export async function showInBrowser(link: string, port: number, browser: boolean): Promise<void> {
  if (browser && hasScreen()) {
    await open(link).catch(() => console.log("No browser could be started, so open the link yourself."));
    return;
  }
  const login = shellWord(`${process.env.USER ?? userInfo().username}@${hostname()}`);
  console.log(`From another machine, open a tunnel first:\n\n  ssh -N -L ${port}:127.0.0.1:${port} ${login}\n`);
}

function hasScreen(): boolean {
  const { SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  return !SSH_CONNECTION && (process.platform !== "linux" || Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME));
}
