import { existsSync, statSync } from "node:fs";
import { unwritableFolderFault } from "#cli/hook.ts";
import { ownCommand } from "#cli/self.ts";
import { serviceManager } from "#cli/service/managers.ts";
import { runningPort } from "#cli/serving.ts";
import type { DataFolder } from "#guard/data-folder.ts";
import { describeProblem } from "#guard/policy/fault.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import type { Heartbeat } from "#model/record.ts";
import { commandLine, shellWord } from "#openclaw/command-line.ts";
import type { OpenClaw } from "#openclaw/find.ts";
import { type Check, failingWith } from "./check.ts";

export function checkDataFolder(folder: DataFolder): Check {
  const fault = unwritableFolderFault(folder);
  const open = !fault && process.platform !== "win32" && (statSync(folder.root).mode & 0o077) !== 0;
  const shared = `Other users can enter the data folder: run \`chmod 700 ${shellWord(folder.root)}\`.`;
  return failingWith("data folder", open ? shared : fault, folder.root);
}

export function* checkPolicy({ problems, packs, settings, folder }: PolicyStore): Generator<Check> {
  for (const problem of problems) yield { link: "policy", status: "fail", message: describeProblem(problem) };
  const { profile, port, approval_timeout_seconds, language, llm } = settings;
  const values = [
    `Profile ${profile}`,
    `packs: ${packs.join(", ") || "none"}`,
    `port ${port}`,
    `cards in ${language}, open for ${approval_timeout_seconds} s`,
    `LLM mode: ${llm ? `${llm.model} at ${llm.base_url}` : "off"}`,
  ];
  yield { link: "policy", status: "ok", message: values.join("; ") };
  if (profile === "observe") {
    const message = `This profile records and stops nothing: choose another in ${folder.settings}.`;
    yield { link: "policy", status: "warn", message };
  }
}

export function* checkGateways(gateways: Heartbeat[], openclaw: OpenClaw | undefined): Generator<Check> {
  if (gateways.length === 0) {
    const how = openclaw ? ` with \`${commandLine(openclaw, "gateway", "run")}\`` : "";
    const message = `No gateway has the plugin loaded, so nothing is guarded: start it${how}, or read its log if it runs.`;
    yield { link: "gateway", status: "fail", message };
  }
  for (const { gateway_port, version, problems } of gateways) {
    const gateway = `the gateway on port ${gateway_port}`;
    const fault = problems.length > 0 ? `In ${gateway}: ${problems.map(describeProblem).join("; ")}` : undefined;
    yield failingWith("gateway", fault, `Plugin ${version} is loaded in ${gateway}`);
  }
}

/** The plugin guards without the server, so only a service that fails to run it is a failure. */
export async function* checkServer(folder: DataFolder): AsyncGenerator<Check> {
  const port = await runningPort(folder);
  yield port
    ? { link: "server", status: "ok", message: `http://localhost:${port}` }
    : { link: "server", status: "warn", message: `The dashboard is not being served: run \`${ownCommand("open")}\`.` };

  const manager = serviceManager();
  const install = `\`${ownCommand("service", "install")}\``;
  if (!manager) return;
  if (existsSync(manager.file)) {
    const fault = port ? undefined : `The service is installed, but its server does not answer: run ${install} again.`;
    yield failingWith("service", fault, `Installed in ${manager.file}`);
  } else {
    yield { link: "service", status: "ok", message: `None. ${install} would start the server at every login.` };
  }
}
