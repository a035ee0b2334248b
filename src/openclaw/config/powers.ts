import { matchesGlob } from "node:path/posix";
import type { Shell } from "#model/access.ts";
import type { Agent } from "./agents.ts";
import type { Setting } from "./setting.ts";

/** The tools that matter most to a stranger's reach: the groups that name each, and the profiles that hold it. */
const TOOLS = {
  exec: { names: ["bash", "group:runtime"], profiles: ["coding"], inSandbox: true },
  read: { names: ["group:fs"], profiles: ["coding"], inSandbox: true },
  write: { names: ["group:fs"], profiles: ["coding"], inSandbox: true },
  web_fetch: { names: ["group:web", "group:openclaw"], profiles: ["coding"], inSandbox: false },
  browser: { names: ["group:ui", "group:openclaw"], profiles: [], inSandbox: false },
  message: { names: ["group:messaging", "group:openclaw"], profiles: ["messaging"], inSandbox: false },
  sessions_history: { names: ["group:sessions", "group:openclaw"], profiles: ["coding", "messaging"], inSandbox: true },
  sessions_send: { names: ["group:sessions", "group:openclaw"], profiles: ["coding", "messaging"], inSandbox: true },
} satisfies Record<string, { names: string[]; profiles: string[]; inSandbox: boolean }>;

export type Tool = keyof typeof TOOLS;

/** Every layer must let a tool through: the profile, everyone's lists, the agent's lists and the sandbox's. */
export function hasTool(agent: Agent, tool: Tool, sandboxed: boolean): boolean {
  const { names, profiles, inSandbox } = TOOLS[tool];
  const listedIn = (list: Setting): boolean =>
    list.texts.some((entry) => [tool, ...names].some((name) => matchesGlob(name, entry.toLowerCase())));
  const passes = (allow: Setting, deny: Setting, also: Setting): boolean =>
    !listedIn(deny) && (allow.texts.length === 0 || listedIn(allow) || listedIn(also));

  const profile = agent.tools("profile").text ?? "full";
  if (![...profiles, "full"].includes(profile) && !listedIn(agent.tools("alsoAllow"))) return false;
  const layers = [agent.root.at("tools"), agent.entry.at("tools")];
  if (!layers.every((layer) => passes(layer.at("allow"), layer.at("deny"), layer.at("alsoAllow")))) return false;
  if (tool === "browser" && agent.root.at("browser", "enabled").value === false) return false;
  if (!sandboxed) return true;

  const list = (name: string): Setting => agent.tools("sandbox", "tools", name);
  const offered = inSandbox || list("allow").written || listedIn(list("alsoAllow"));
  return offered && passes(list("allow"), list("deny"), list("alsoAllow"));
}

export function toolsOf(agent: Agent, sandboxed: boolean): Tool[] {
  return (Object.keys(TOOLS) as Tool[]).filter((tool) => hasTool(agent, tool, sandboxed));
}

/** Under `non-main`, the main session stays on the host. */
export function isSandboxed(agent: Agent, mainSession: boolean): boolean {
  return agent.sandboxMode === "all" || (agent.sandboxMode === "non-main" && !mainSession);
}

/** The agent's exec settings are laid over everyone's; `mode` stands for a pair of `security` and `ask`. */
function execApproval(agent: Agent): "denied" | "guarded" | "none" {
  let security = "full";
  let ask = "off";
  for (const layer of [agent.root.at("tools", "exec"), agent.entry.at("tools", "exec")]) {
    const mode = layer.at("mode").text;
    security = mode ?? layer.at("security").text ?? security;
    ask = mode ? "off" : (layer.at("ask").text ?? ask);
  }
  if (security === "deny") return "denied";
  return security === "full" && ask !== "always" ? "none" : "guarded";
}

/** The lists that let every sender of a channel leave the sandbox. An agent's own list can only narrow them. */
export function elevatedForAnyone(agent: Agent): Setting[] {
  const [everyone, own] = [agent.root.at("tools", "elevated"), agent.entry.at("tools", "elevated")];
  if ([everyone, own].some((layer) => layer.at("enabled").value === false)) return [];
  return everyone
    .at("allowFrom")
    .children.filter((list) => list.texts.includes("*"))
    .filter((list) => !own.at("allowFrom").written || own.at("allowFrom", list.name).texts.includes("*"));
}

/** Where a session's commands run. `channel` is that of the sender, who may be let out of the sandbox. */
export function shellOf(agent: Agent, sandboxed: boolean, channel?: string): Shell {
  const approval = execApproval(agent);
  if (approval === "denied" || !hasTool(agent, "exec", sandboxed)) return "none";
  const target = agent.tools("exec", "host").text ?? "auto";
  const elevated = elevatedForAnyone(agent).some((list) => (channel ?? list.name) === list.name);
  if (sandboxed && !elevated && (target === "auto" || target === "sandbox")) return "sandbox";
  if (!sandboxed && target === "sandbox") return "none";
  return approval === "none" ? "host" : "host_guarded";
}
