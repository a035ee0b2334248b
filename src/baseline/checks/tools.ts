import { removeWildcards, set, unset } from "#baseline/changes.ts";
import type { ConfigCheck, Probe, Setup } from "#baseline/check.ts";
import { byReach } from "#baseline/exposure.ts";
import type { Change } from "#model/scan.ts";
import type { Agent } from "#openclaw/config/agents.ts";
import { elevatedForAnyone, hasTool, isSandboxed, shellOf } from "#openclaw/config/powers.ts";
import { expandHome } from "#openclaw/config/read.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import { isHomeOrAbove } from "./sandbox.ts";

const OUTDATED = /\b(?:gpt-[34]|claude-(?:instant|[123])\b|gemini-1\b|llama-?2\b|text-davinci)/i;
/** OpenClaw's own default, and what its manual suggests for other makers. */
const DEFAULT_MODEL = "openai/gpt-6-astra";
const CURRENT_MODELS: [RegExp, string][] = [
  [/claude/i, "anthropic/claude-opus-5"],
  [/gemini/i, "google/gemini-3.1-pro-preview"],
];

function upToDate(model: string): string {
  if (!OUTDATED.test(model)) return model;
  return CURRENT_MODELS.find(([maker]) => maker.test(model))?.[1] ?? DEFAULT_MODEL;
}

/** The primary model and its fallbacks. */
function modelsOf(agent: Agent): Setting[] {
  const model = agent.setting("model");
  const named = model.kind === "string" ? [model] : [model.at("primary"), ...model.at("fallbacks").children];
  return named.filter(({ text }) => text);
}

/** One probe for each list, which must keep the models of all the agents that share it. */
function modelAllowlists({ root, agents }: Setup): Probe[] {
  const migrated = root.at("meta", "migrations", "modelPolicyAllowlist").value === true;
  const legacy = !migrated && root.at("agents", "defaults", "models").children.length > 0;
  const listOf = (agent: Agent): Setting => agent.setting("modelPolicy", "allow");
  return [...Map.groupBy(agents, (agent) => listOf(agent).key).values()].map((sharing) => {
    const setting = listOf(sharing[0] as Agent);
    const inUse = sharing.flatMap((agent) => {
      const models = modelsOf(agent).map(({ template, text = "" }) => template ?? upToDate(text));
      return models.length > 0 ? models : [DEFAULT_MODEL];
    });
    const restricted = setting.texts.length > 0 || (legacy && !setting.written);
    return { setting, risky: !restricted, certain: true, changes: [set(setting, [...new Set(inUse)])] };
  });
}

/** `mode` may not stand beside the older `security` and `ask`. */
function askBeforeExec(agent: Agent): Change[] {
  const own = agent.entry.at("tools", "exec");
  const exec = own.at("mode").or(own.at("security"), own.at("ask")).written ? own : agent.root.at("tools", "exec");
  const older = [exec.at("security"), exec.at("ask")].filter(({ written }) => written);
  return [...older.map(unset), set(exec.at("mode"), "ask")];
}

function hostShell(setup: Setup, agent: Agent): Probe {
  const exec = (key: string): Setting => agent.tools("exec", key);
  const mode = agent.sandbox("mode");
  const onHost = [true, false].some((main) => shellOf(agent, isSandboxed(agent, main)) === "host");
  const own = agent.entry.at("tools", "exec");
  const setting = own.at("mode").or(own.at("security"), exec("mode"), exec("security"), exec("mode"));
  // With exec denied or guarded, it does not matter where it would run.
  const decisive = shellOf(agent, false) === "host" ? [mode, exec("host")] : [];
  return {
    setting,
    fallback: "full",
    risky: onHost,
    basis: [...decisive, exec("ask"), agent.tools("profile")],
    ...byReach(setup, agent, ["critical", "high"], ({ shell }) => shell === "host"),
    changes: askBeforeExec(agent),
  };
}

function crossAgentSessions(setup: Setup): Probe[] {
  const { root, agents } = setup;
  if (agents.length < 2) return [];
  const setting = root.at("tools", "sessions", "visibility");
  const between = root.at("tools", "agentToAgent");
  const limited = between.at("allow").texts.length > 0 && !between.at("allow").texts.includes("*");
  const open = (setting.text ?? "all") === "all" && between.at("enabled").value !== false && !limited;
  return agents.map((agent) => {
    // A sandboxed session sees only what it spawned, unless it is told otherwise.
    const sandboxed = agent.sandboxMode === "all";
    const clamped = sandboxed && agent.sandbox("sessionToolsVisibility").text !== "all";
    const able = hasTool(agent, "sessions_history", sandboxed) || hasTool(agent, "sessions_send", sandboxed);
    const risky = open && able && !clamped;
    const basis = open && able ? [agent.sandbox("mode")] : [];
    const reach = byReach(setup, agent, ["high", "low"]);
    return { setting, fallback: "all", risky, basis, ...reach, changes: [set(setting, "agent")] };
  });
}

function forEachAgent(probes: (setup: Setup, agent: Agent) => Probe | Probe[]): ConfigCheck["probes"] {
  return (setup) => setup.agents.flatMap((agent) => probes(setup, agent));
}

export const TOOL_CHECKS: ConfigCheck[] = [
  { id: "host-exec-unapproved", category: "tools", severity: "high", step: 2, probes: forEachAgent(hostShell) },
  {
    id: "elevated-anyone",
    category: "tools",
    severity: "high",
    step: 2,
    probes: forEachAgent((setup, agent) => {
      const open = elevatedForAnyone(agent).map(({ name }) => name);
      return setup.root.at("tools", "elevated", "allowFrom").children.map((list) => ({
        setting: list,
        risky: open.includes(list.name),
        ...byReach(setup, agent, ["critical", "high"], ({ entrance }) => entrance.account.channel === list.name),
        changes: removeWildcards(list),
      }));
    }),
  },
  {
    id: "workspace-is-home",
    category: "tools",
    severity: "medium",
    step: 2,
    probes: forEachAgent((setup, agent) => {
      const { home } = setup.config;
      const setting = agent.setting("workspace");
      const suffix = setting.path.includes("defaults") ? "" : `-${agent.id}`;
      return {
        setting,
        fallback: "~/.openclaw/workspace",
        risky: setting.text !== undefined && isHomeOrAbove(expandHome(setting.text.trim(), home), home),
        ...byReach(setup, agent, ["high", "medium"]),
        changes: [set(setting, `~/.openclaw/workspace${suffix}`)],
      };
    }),
  },
  {
    id: "skills-unrestricted",
    category: "tools",
    severity: "low",
    step: 3,
    probes: forEachAgent((setup, agent) => {
      const setting = agent.setting("skills");
      const reach = byReach(setup, agent, ["medium", "low"]);
      return { setting, risky: !setting.written, certain: true, ...reach, changes: [set(setting, [])] };
    }),
  },
  { id: "models-unrestricted", category: "tools", severity: "low", step: 3, probes: modelAllowlists },
  {
    id: "model-weak",
    category: "tools",
    severity: "medium",
    step: 3,
    probes: forEachAgent((setup, agent) =>
      modelsOf(agent).map((model) => ({
        setting: model,
        risky: OUTDATED.test(model.text ?? "") && agent.tools("profile").text !== "minimal",
        ...byReach(setup, agent, ["high", "medium"]),
        changes: [set(model, upToDate(model.text ?? ""))],
      })),
    ),
  },
  { id: "cross-agent-sessions", category: "tools", severity: "low", probes: crossAgentSessions },
];
