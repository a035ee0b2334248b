import { posix } from "node:path";
import { remove, replace, set, unset } from "#baseline/changes.ts";
import type { ConfigCheck, Probe, Setup } from "#baseline/check.ts";
import { byReach } from "#baseline/exposure.ts";
import { fill } from "#baseline/phrases.ts";
import type { Severity } from "#model/scan.ts";
import type { Agent } from "#openclaw/config/agents.ts";
import { toolsOf } from "#openclaw/config/powers.ts";
import type { Setting } from "#openclaw/config/setting.ts";

const SYSTEM_PATH =
  /^(?:\/private)?\/(?:$|(?:etc|proc|sys|dev|boot|run|var\/run|var\/lib\/docker)(?:\/|$)|(?:var|usr|bin|sbin|lib)$)/;
const HOME_PATH = /^(?:\/root|\/(?:home|users)(?:\/[^/]+)?|[a-z]:(?:\/users(?:\/[^/]+)?)?)$/i;
const CREDENTIAL_PATH =
  /\/\.(?:ssh|aws|gnupg|docker|kube|netrc|npm|cargo|config)(?:\/|$)|\/\.openclaw(?:$|\/(?:credentials|state))|\.sock$/;

/** A folder that holds all of a person's files, or more. */
export function isHomeOrAbove(path: string, home: string): boolean {
  const clean = cleanPath(path);
  return clean === "/" || clean === cleanPath(home) || HOME_PATH.test(clean);
}

function cleanPath(path: string): string {
  return posix.normalize(path.trim().replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

function parseBind(bind: Setting, home: string): { dangerous: boolean; writable: boolean; readOnly: string } {
  const parts = (text: string): string[] => text.trim().split(/(?<!^[a-z]):/i);
  const [source = "", , options = ""] = parts(bind.text ?? "");
  const path = cleanPath(source);
  const [from, to = from, written = ""] = parts(bind.template ?? bind.text ?? "");
  const kept = written.split(",").filter((option) => option && option !== "rw");
  return {
    dangerous: SYSTEM_PATH.test(path) || CREDENTIAL_PATH.test(path) || isHomeOrAbove(path, home),
    writable: !options.toLowerCase().split(",").includes("ro"),
    readOnly: `${from}:${to}:${["ro", ...kept].join(",")}`,
  };
}

/** A check of the sandboxes that are in use. */
function whileSandboxed(
  id: string,
  step: number,
  severities: [Severity, Severity],
  probes: (agent: Agent) => Probe[],
): ConfigCheck {
  return {
    id,
    category: "sandbox",
    severity: severities[1],
    step,
    probes: (setup) =>
      setup.agents
        .filter(({ sandboxMode }) => sandboxMode !== "off")
        .flatMap((agent) =>
          probes(agent).map((probe) => ({
            ...byReach(setup, agent, severities, ({ sandboxed }) => sandboxed),
            basis: probe.risky ? [agent.sandbox("mode")] : [],
            ...probe,
          })),
        ),
  };
}

function modeCheck(id: string, mode: string): ConfigCheck {
  const probe = (setup: Setup, agent: Agent): Probe => {
    const setting = agent.sandbox("mode");
    const armed = toolsOf(agent, false).some((tool) => ["exec", "read", "write"].includes(tool));
    const reach = byReach(
      setup,
      agent,
      armed ? ["critical", "medium"] : ["medium", "low"],
      ({ sandboxed }) => !sandboxed,
    );
    return { setting, fallback: "off", risky: agent.sandboxMode === mode, ...reach, changes: [set(setting, "all")] };
  };
  return {
    id,
    category: "sandbox",
    severity: "medium",
    step: 2,
    probes: (setup) => setup.agents.map((agent) => probe(setup, agent)),
  };
}

/** Binds count while the sandbox is off too, since they come alive with it. */
function bindCheck(id: string, kind: "dangerous" | "writable", severities: [Severity, Severity]): ConfigCheck {
  const dormant = { en: "It takes effect as soon as the sandbox is switched on.", zh: "一旦启用沙箱，该挂载即生效。" };
  const probe = (setup: Setup, agent: Agent, bind: Setting): Probe => {
    const parsed = parseBind(bind, setup.config.home);
    return {
      setting: bind,
      risky: parsed[kind],
      ...(agent.sandboxMode === "off" ? { note: dormant } : byReach(setup, agent, severities)),
      changes: parsed.dangerous ? [remove(bind)] : replace(bind, parsed.readOnly),
    };
  };
  return {
    id,
    category: "sandbox",
    severity: severities[1],
    step: 2,
    probes: (setup) =>
      setup.agents.flatMap((agent) =>
        agent.bindLists.flatMap(({ children }) => children.map((bind) => probe(setup, agent, bind))),
      ),
  };
}

function inContainer(agent: Agent): boolean {
  return ["docker", "podman"].includes(agent.sandbox("backend").text ?? "docker");
}

/** A probe of a setting that is safe at its default. */
function departure(setting: Setting, safe: unknown, risky: boolean): Probe {
  return { setting, fallback: safe, risky, changes: [safe === undefined ? unset(setting) : set(setting, safe)] };
}

export const SANDBOX_CHECKS: ConfigCheck[] = [
  modeCheck("sandbox-off", "off"),
  modeCheck("sandbox-non-main", "non-main"),
  {
    id: "sandbox-settings-inactive",
    category: "sandbox",
    severity: "low",
    step: 2,
    probes: ({ root, agents }) => {
      const shared = root.at("agents", "defaults", "sandbox", "docker");
      const unused = agents.every(({ sandboxMode }) => sandboxMode === "off") ? [shared] : [];
      return agents.flatMap((agent) => {
        const docker = [agent.entry.at("sandbox", "docker"), ...unused].find(({ children }) => children.length > 0);
        if (!docker) return [];
        const setting = agent.sandbox("mode");
        const note = fill({ en: "Nothing uses {key}.", zh: "{key} 未被使用。" }, { key: docker.key });
        return { setting, fallback: "off", risky: agent.sandboxMode === "off", note, changes: [set(setting, "all")] };
      });
    },
  },
  whileSandboxed("sandbox-shared", 2, ["high", "medium"], (agent) => {
    const scope = agent.sandbox("scope");
    return [departure(scope, "agent", scope.text === "shared")];
  }),
  whileSandboxed("sandbox-workspace-rw", 2, ["high", "low"], (agent) => {
    const access = agent.sandbox("workspaceAccess");
    return [{ setting: access, fallback: "none", risky: access.text === "rw", changes: [set(access, "ro")] }];
  }),
  whileSandboxed("sandbox-container-weakened", 2, ["high", "medium"], (agent) => {
    if (!inContainer(agent)) return [];
    const docker = (key: string): Setting => agent.sandbox("docker", key);
    const [root, drop, user] = [docker("readOnlyRoot"), docker("capDrop"), docker("user")];
    return [
      departure(root, true, root.value === false),
      departure(drop, ["ALL"], drop.written && !drop.texts.some((name) => name.toUpperCase() === "ALL")),
      departure(user, undefined, /^(?:0|root)(?::|$)/.test(user.text?.trim() ?? "")),
    ];
  }),
  bindCheck("sandbox-bind-writable", "writable", ["high", "medium"]),
  bindCheck("sandbox-bind-dangerous", "dangerous", ["critical", "high"]),
  whileSandboxed("sandbox-network", 4, ["high", "medium"], (agent) => {
    if (!inContainer(agent)) {
      const unjudged = {
        en: "This backend's network is not set in the config.",
        zh: "该沙箱后端的网络不由此配置决定。",
      };
      return [{ setting: agent.sandbox("backend"), risky: false, unjudged }];
    }
    const [network, browser] = [agent.sandbox("docker", "network"), agent.sandbox("browser", "enabled")];
    return [
      departure(network, "none", (network.text?.trim().toLowerCase() ?? "none") !== "none"),
      departure(browser, false, browser.value === true && agent.sandbox("browser", "network").text !== "none"),
    ];
  }),
];
