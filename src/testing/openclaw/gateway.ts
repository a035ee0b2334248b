import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { vi } from "vitest";
import { Operator } from "./operator.ts";
import { ScriptedModel, type ToolCall } from "./scripted-model.ts";

const TOKEN = randomUUID();

/** The variables under which a real OpenClaw stays in `home` and off the network. */
export function offlineEnvironment(home: string) {
  return {
    HOME: home,
    TMPDIR: home,
    PATH: process.env.PATH,
    OPENCLAW_PACKAGE: process.env.OPENCLAW_PACKAGE,
    NODE_COMPILE_CACHE: resolve(".cache/compiled"),
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_NO_RESPAWN: "1",
    OPENCLAW_OFFLINE: "1",
    OPENCLAW_SKIP_GMAIL_WATCHER: "1",
    DO_NOT_TRACK: "1",
    npm_config_offline: "true",
  };
}

/** A real OpenClaw gateway in a scratch home, with a scripted model and an operator connected. */
export class Gateway {
  readonly model = new ScriptedModel();
  readonly home: string;
  readonly workspace: string;
  readonly configFile: string;
  readonly port: number;
  operator!: Operator;
  #process: ChildProcess | undefined;

  constructor(home: string, port: number) {
    this.home = home;
    this.port = port;
    this.workspace = join(home, ".openclaw/workspace");
    this.configFile = join(home, ".openclaw/openclaw.json");
  }

  /** Writes a first config. `plugins` must have an `allow` list, which keeps the bundled plugins off. */
  async setUp(plugins: object) {
    const script = { id: "script", name: "script", contextWindow: 200_000, maxTokens: 4096 };
    const mock = { baseUrl: await this.model.listen(), apiKey: "none", api: "openai-completions", models: [script] };
    mkdirSync(this.workspace, { recursive: true, mode: 0o700 });
    const config = {
      gateway: { mode: "local", bind: "loopback", port: this.port, auth: { mode: "token", token: TOKEN } },
      update: { checkOnStart: false },
      telemetry: { enabled: false },
      discovery: { mdns: { mode: "off" } },
      logging: { file: join(this.home, "openclaw.log") },
      models: { mode: "replace", catalogRefresh: { enabled: false }, providers: { mock } },
      agents: { defaults: { model: { primary: "mock/script" }, skipBootstrap: true, heartbeat: { every: "0m" } } },
      tools: { profile: "full" },
      plugins: { slots: { memory: "none" }, ...plugins },
    };
    writeFileSync(this.configFile, JSON.stringify(config), { mode: 0o600 });
  }

  async start() {
    const output = openSync(join(this.home, "gateway.log"), "a");
    const launcher = join(process.env.OPENCLAW_PACKAGE ?? "", "openclaw.mjs");
    const started = spawn(process.execPath, [launcher, "gateway", "run"], {
      cwd: this.home,
      env: offlineEnvironment(this.home),
      stdio: ["ignore", output, output],
      // A group of its own, so that a kill reaches whatever the launcher starts.
      detached: true,
    });
    this.#process = started;
    const ready = async () => {
      if (started.exitCode !== null) throw new Error(`The gateway exited:\n${this.log}`);
      return (await fetch(`http://127.0.0.1:${this.port}/readyz`).catch(() => undefined))?.ok;
    };
    await vi.waitUntil(ready, { timeout: 280_000, interval: 500 });
    this.operator = await Operator.connect(this.port, TOKEN);
  }

  get log() {
    return readFileSync(join(this.home, "gateway.log"), "utf8");
  }

  /** Changes the config through the gateway, which has applied it on return. */
  async patchConfig(patch: object) {
    const { hash } = await this.operator.request("config.get", {});
    await this.operator.request("config.patch", { baseHash: hash, raw: JSON.stringify(patch) });
  }

  /** The owner writes in a new session, and the model makes these calls. */
  async send(message: string, ...calls: ToolCall[]) {
    this.model.learn(message, ...calls);
    const sessionKey = `agent:main:${randomUUID()}`;
    const { runId } = await this.operator.request("chat.send", { sessionKey, message, idempotencyKey: randomUUID() });
    return { sessionKey, ended: () => this.operator.request("agent.wait", { runId, timeoutMs: 120_000 }) };
  }

  /** Plays a whole turn, and returns its session. */
  async turn(message: string, ...calls: ToolCall[]) {
    const { sessionKey, ended } = await this.send(message, ...calls);
    await ended();
    return sessionKey;
  }

  /** Plays a turn up to its first approval card. */
  async turnUntilCard(message: string, ...calls: ToolCall[]) {
    const requested = this.operator.next("plugin.approval.requested");
    const run = await this.send(message, ...calls);
    const { id, request: card } = (await Promise.race([requested, run.ended()])) ?? {};
    if (!card) throw new Error(`The turn ended with no card. The model saw: ${this.model.lastSeen}`);
    const answer = async (decision: string) => {
      await this.operator.request("plugin.approval.resolve", { id, decision });
      await run.ended();
    };
    return { ...run, card, answer };
  }

  /** Writes a file under the home folder, and returns its path. */
  plant(path: string, text = "") {
    const file = join(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }

  async kill() {
    const running = this.#process;
    if (!running?.pid || running.exitCode !== null || running.signalCode) return;
    process.kill(-running.pid, "SIGKILL");
    await once(running, "exit");
  }
}
