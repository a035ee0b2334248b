import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { reportOf } from "#baseline/report.ts";
import { scan } from "#baseline/scan.ts";
import type { Report } from "#model/scan.ts";
import { readConfig } from "#openclaw/config/read.ts";
import { scratchFolder } from "./scratch.ts";

/** Writes a config and the files beside it into a scratch home, and reads it with nothing of this machine's. */
export function configOf(content: unknown, files: Record<string, string> = {}, env: Record<string, string> = {}) {
  const home = scratchFolder();
  const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
  for (const [name, body] of Object.entries({ "openclaw.json": text, ...files })) {
    const file = join(home, ".openclaw", name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, body, { mode: 0o600 });
  }
  return readConfig(undefined, { HOME: home, ...env });
}

export async function scanOf(...config: Parameters<typeof configOf>) {
  return reportOf(await scan(configOf(...config), { configOnly: true }), "en");
}

/** Does to a config what a report's fixes say, in their order, and gives the arguments for `configOf`. */
export function applyFixes(content: object, { findings }: Report): [object, Record<string, string>] {
  const config = structuredClone(content);
  const variables: Record<string, string> = {};
  for (const { secrets, changes } of findings.flatMap(({ fix }) => fix ?? [])) {
    for (const { variable, from } of secrets) {
      variables[variable] = from ? from.reduce((node, key) => node[key], content) : crypto.randomUUID();
    }
    for (const { op, path, value } of changes) {
      const holder = path.slice(0, -1).reduce((node, key) => (node[key] ??= {}), config);
      const key = path.at(-1);
      if (op === "set") holder[key] = value;
      if (op === "unset") delete holder[key];
      if (op === "add") holder[key].push(value);
      if (op === "remove") holder[key] = holder[key].filter((entry) => entry !== value);
    }
  }
  return [
    config,
    {
      ".env": Object.entries(variables)
        .map((pair) => pair.join("="))
        .join("\n"),
    },
  ];
}

/** A config with no risk, to which a test adds one. */
export const HARDENED = {
  session: { dmScope: "per-channel-peer" },
  messages: { groupChat: { visibleReplies: "message_tool" } },
  agents: { defaults: { skills: [], modelPolicy: { allow: ["anthropic/*"] }, sandbox: { mode: "all" } } },
};

/** As many risks as one config can hold. */
export const CARELESS = {
  gateway: {
    bind: "lan",
    auth: { mode: "token", token: "letmein-77" },
    controlUi: { allowedOrigins: ["*"], dangerouslyAllowHostHeaderOriginFallback: true },
  },
  discovery: { mdns: { mode: "full" } },
  messages: { groupChat: { mentionPatterns: ["claw", "\\w+"] } },
  agents: {
    ownership: "explicit",
    defaults: {
      systemAgent: { agentId: "home" },
      model: { primary: "anthropic/claude-3-haiku", fallbacks: ["openai/gpt-4o"] },
    },
    entries: {
      home: { workspace: "~", sandbox: { docker: { network: "bridge", binds: ["/srv/data:/data"] } } },
      work: {
        tools: { exec: { security: "full", ask: "on-miss" } },
        sandbox: {
          mode: "non-main",
          workspaceAccess: "rw",
          docker: { user: "0:0", capDrop: [], binds: ["/run/docker.sock:/run/docker.sock:ro"] },
        },
      },
      lab: { sandbox: { mode: "all", scope: "shared" } },
    },
  },
  bindings: [{ agentId: "work", match: { channel: "slack" } }],
  tools: { elevated: { allowFrom: { slack: ["*", "U1"] } } },
  hooks: {
    enabled: true,
    token: "letmein-77",
    allowRequestSessionKey: true,
    gmail: { allowUnsafeExternalContent: true },
  },
  channels: {
    telegram: {
      botToken: "1234:planted-bot-secret",
      dmPolicy: "allowlist",
      allowFrom: ["*", 11],
      groups: { "-100": { requireMention: false } },
    },
    slack: { allowFrom: ["U1"], groupPolicy: "open", channels: { C1: {} } },
    whatsapp: { dmPolicy: "open", allowFrom: ["*"], groupPolicy: "open" },
  },
};
