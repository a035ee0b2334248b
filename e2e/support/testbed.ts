import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { StandInHost } from "#cli/demo/stand-in-host.ts";
import { type DataFolder, dataFolder } from "#guard/data-folder.ts";
import { signInLink } from "#server/sign-in.ts";

const DIST = new URL("../../dist/", import.meta.url);

export async function freePort(): Promise<number> {
  await using probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  return (probe.address() as AddressInfo).port;
}

/** Starts a built command that serves on `port`, in a scratch home, and waits for it. */
export async function serve(command: "open" | "demo", port: number, home: string): Promise<ChildProcess> {
  const args = [fileURLToPath(new URL("cli/index.js", DIST)), command, "--port", `${port}`, "--no-browser"];
  const env = { HOME: home, USERPROFILE: home, PATH: "" };
  const server = spawn(process.execPath, args, { cwd: home, env, stdio: ["ignore", "ignore", "pipe"] });
  let errors = "";
  server.stderr.on("data", (chunk) => (errors += chunk));
  while (!(await fetch(`http://127.0.0.1:${port}/api/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`The server did not start: ${errors}`);
    await sleep(50);
  }
  return server;
}

export async function stop(child: ChildProcess | undefined, signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
  if (child?.kill(signal)) await once(child, "exit");
}

/** The built server and the built plugin on one scratch data folder. No tool is ever run. */
export class Testbed {
  /** The server's home folder; it reads OpenClaw's config from `.openclaw/openclaw.json` there. */
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "guard-e2e-")));
  readonly folder: DataFolder = dataFolder(join(this.home, ".openclaw", "guard"));
  readonly port: number;
  readonly url: string;
  #server: ChildProcess | undefined;
  #host: StandInHost | undefined;

  constructor(port: number) {
    this.port = port;
    this.url = `http://localhost:${port}`;
    mkdirSync(this.folder.packs, { recursive: true, mode: 0o700 });
  }

  static async start(): Promise<Testbed> {
    const testbed = new Testbed(await freePort());
    await testbed.startServer();
    return testbed;
  }

  async startServer(): Promise<void> {
    this.#server = await serve("open", this.port, this.home);
  }

  stopServer(signal?: NodeJS.Signals): Promise<void> {
    return stop(this.#server, signal);
  }

  signalServer(signal: NodeJS.Signals): void {
    this.#server?.kill(signal);
  }

  signInLink(): string {
    return signInLink(this.folder, this.port);
  }

  /** Loads the plugin under a stand-in gateway, with the packs and settings that the data folder has by then. */
  async loadPlugin(): Promise<StandInHost> {
    const { default: plugin } = await import(new URL("plugin/index.js", DIST).href);
    this.#host = new StandInHost(plugin, { dataFolder: this.folder.root });
    return this.#host;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#host?.stop();
    await this.stopServer("SIGKILL");
    rmSync(this.home, { recursive: true, force: true });
  }
}
