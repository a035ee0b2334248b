import { closestMatch } from "leven";
import { normalizeId, rosterOf } from "./agents.ts";
import type { Config } from "./read.ts";
import type { Setting } from "./setting.ts";
import { KNOWN_VERSION, misfits, problemAt, shapeAt } from "./shape.ts";
import type { ConfigProblem } from "./tree.ts";

/** Why OpenClaw would refuse this config; nothing if it would take it. */
export function validate({ root, problem }: Config): ConfigProblem[] {
  if (problem) return [problem];
  const agents = root.at("agents");
  const legacy = agents.at("list");
  const scopes = [root, agents.at("defaults"), ...rosterOf(root).values()];
  const refusals = [
    ...rosterRules(root),
    ...gatewayRules(root),
    ...scopes.flatMap((scope) => [...toolRules(scope), ...sandboxRules(scope), ...modelRules(scope)]),
  ];
  return [
    ...misfits(root, shapeAt()).filter(({ key }) => !(key === legacy.key && legacy.kind === "array")),
    ...legacy.children.flatMap((entry) =>
      misfits(entry, shapeAt("agents", "entries", "*")).filter(({ key }) => key !== entry.at("id").key),
    ),
    ...misspeltChannels(root),
    ...refusals.map(([setting, message]) => problemAt(setting, "value", message)),
  ];
}

export function isBefore(version: string, other: string): boolean {
  return version.localeCompare(other, "en", { numeric: true }) < 0;
}

/**
 * The user's OpenClaw, if it is not the one whose keys are known. It may take what `validate` refuses, so for it a
 * stray key or value is only a doubt.
 */
export function otherVersion({ root, problem }: Config, installed: string | undefined): string | undefined {
  const writer = root.at("meta", "lastTouchedVersion").text;
  const version = installed ?? (writer && isBefore(KNOWN_VERSION, writer) ? writer : KNOWN_VERSION);
  return problem || version === KNOWN_VERSION ? undefined : version;
}

/** The problems that hold for the user's OpenClaw beyond doubt. */
export function sureProblems(config: Config, installed: string | undefined): ConfigProblem[] {
  return otherVersion(config, installed) ? [] : validate(config);
}

/** What OpenClaw checks in code, so that its schema does not show it. */
type Refusals = Generator<[Setting, string]>;

function* rosterRules(root: Setting): Refusals {
  const agents = root.at("agents");
  const roster = rosterOf(root);
  const explicit = agents.at("ownership").text === "explicit";
  const marks = [...roster.values().map((entry) => entry.at("default"))].filter(({ value }) => value === true);
  if (agents.at("list").written && agents.at("entries").written) {
    yield [agents.at("list"), "Keep the agents in agents.entries alone."];
  }
  if (marks[0] && explicit) yield [marks[0], 'It cannot be combined with agents.ownership: "explicit".'];
  else if (marks[1]) yield [marks[1], "Only one agent can be the default."];
  if (roster.size > 1 && !explicit && marks.length === 0) {
    yield [agents.at("ownership"), 'Several agents need ownership: "explicit", or default: true on one of them.'];
  }
  if (explicit && roster.size === 0) yield [agents.at("entries"), "It must name at least one agent."];
  for (const [id, entry] of roster) {
    const legacy = entry.path[1] === "list";
    if (legacy ? entry.at("id").text !== id : !/^\w[\w-]{0,63}$/.test(entry.name)) {
      yield [legacy ? entry.at("id") : entry, "An agent's id is made of a-z, 0-9, _ and -."];
    }
  }

  const ids = roster.size > 0 ? [...roster.keys()] : ["main"];
  const owners = [agents.at("defaults", "systemAgent"), agents.at("defaults", "heartbeat"), root.at("talk")];
  for (const holder of [...root.at("bindings").children, ...owners]) {
    const target = holder.at("agentId");
    const id = normalizeId(target.text, "main");
    if (id !== "main" && !ids.includes(id) && target.unseen.length === 0) {
      yield [target, `It must name one of the agents: ${ids.join(", ")}.`];
    }
  }
}

function* gatewayRules(root: Setting): Refusals {
  const gateway = root.at("gateway");
  const bind = gateway.at("bind");
  const viaTailscale = ["serve", "funnel"].includes(gateway.at("tailscale", "mode").text ?? "");
  if (viaTailscale && ["lan", "tailnet", "auto"].includes(bind.text ?? "")) {
    yield [bind, 'It must be "loopback" while Tailscale serves the gateway.'];
  }
}

function* modelRules(scope: Setting): Refusals {
  for (const entry of scope.at("modelPolicy", "allow").children) {
    if (entry.text === "*") yield [entry, 'It must be an alias, "provider/model" or "provider/*".'];
  }
}

/** Plugins add channels of their own, so only a near miss of a known name is refused. */
function misspeltChannels(root: Setting): ConfigProblem[] {
  const known = Object.keys(shapeAt("channels").keys ?? {});
  return root.at("channels").children.flatMap((channel) => {
    const meant = closestMatch(channel.name, known, { maxDistance: channel.name.length > 5 ? 2 : 1 });
    if (!meant || meant === channel.name) return [];
    return [problemAt(channel, "key", `OpenClaw knows no such channel. Did you mean ${meant}?`)];
  });
}

function* toolRules(scope: Setting): Refusals {
  const tools = scope.at("tools");
  const exec = tools.at("exec");
  if (exec.at("mode").written && exec.at("security").or(exec.at("ask")).written) {
    yield [exec.at("mode"), "It cannot be combined with security or ask."];
  }
  if (tools.at("allow").texts.length > 0 && tools.at("alsoAllow").texts.length > 0) {
    yield [tools.at("alsoAllow"), "It cannot be combined with allow. Merge the two lists."];
  }
}

function* sandboxRules(scope: Setting): Refusals {
  const docker = scope.at("sandbox", "docker");
  const mayJoin = docker.at("dangerouslyAllowContainerNamespaceJoin").value === true;
  for (const network of [docker.at("network"), scope.at("sandbox", "browser", "network")]) {
    const name = network.text?.trim().toLowerCase();
    if (name === "host" || (name?.startsWith("container:") && !mayJoin)) {
      yield [network, 'A sandbox may not share a network with the host or a container. Use "none" or "bridge".'];
    }
  }
  for (const profile of [docker.at("seccompProfile"), docker.at("apparmorProfile")]) {
    if (profile.text?.trim().toLowerCase() === "unconfined") yield [profile, "A sandbox may not be unconfined."];
  }
  for (const bind of docker.at("binds").children) {
    if (bind.unseen.length === 0 && !/^\s*(?:\/|[a-z]:[\\/])/i.test(bind.text ?? "/")) {
      yield [bind, "A bind must start with an absolute path."];
    }
  }
}
