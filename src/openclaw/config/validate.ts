import { normalizeId, rosterOf } from "./agents.ts";
import type { Config } from "./read.ts";
import type { Setting } from "./setting.ts";
import { misfits, problemAt, shapeAt } from "./shape.ts";
import type { ConfigProblem } from "./tree.ts";

/** Why OpenClaw would refuse this config; nothing if it would take it. */
export function validate({ root, problem }: Config): ConfigProblem[] {
  if (problem) return [problem];
  const agents = root.at("agents");
  const legacy = agents.at("list");
  const scopes = [root, agents.at("defaults"), ...rosterOf(root).values()];
  return [
    ...misfits(root, shapeAt()).filter(({ key }) => !(key === legacy.key && legacy.kind === "array")),
    ...legacy.children.flatMap((entry) =>
      misfits(entry, shapeAt("agents", "entries", "*")).filter(({ key }) => key !== entry.at("id").key),
    ),
    ...[...rosterRules(root), ...scopes.flatMap((scope) => [...toolRules(scope), ...sandboxRules(scope)])].map(
      ([setting, message]) => problemAt(setting, "value", message),
    ),
  ];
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
  for (const binding of root.at("bindings").children) {
    const target = binding.at("agentId");
    const id = normalizeId(target.text, "main");
    if (roster.size > 0 && id !== "main" && !roster.has(id) && target.unseen.length === 0) {
      yield [target, `It must name one of the agents: ${[...roster.keys()].join(", ")}.`];
    }
  }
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
