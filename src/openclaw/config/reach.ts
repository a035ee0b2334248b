import type { Shell } from "#model/access.ts";
import { Agent, agentsOf, defaultAgent, normalizeId } from "./agents.ts";
import { type Entrance, entrancesOf } from "./entrances.ts";
import { isSandboxed, shellOf } from "./powers.ts";
import type { Setting } from "./setting.ts";

/** An agent that messages through one entrance can end up at. */
export interface Reach {
  entrance: Entrance;
  agent: Agent;
  /** The binding, or the Telegram topic's `agentId`, that leads there. Absent for the default agent. */
  binding?: Setting;
  /** The one sender or chat that it holds for, if the entrance has more. */
  peer?: string;
  /** The `dmScope` or `groupScope` in effect. */
  scope: Setting;
  mainSession: boolean;
  sandboxed: boolean;
  shell: Shell;
  /** People whom the owner never named come this way. */
  strangers: boolean;
}

export interface Layout {
  agents: Agent[];
  entrances: Entrance[];
  reaches: Reach[];
}

/**
 * Every agent that each entrance may lead to. OpenClaw's resolver answers for one message; a scan needs all the
 * answers at once, with no OpenClaw at hand, so bindings are set aside only where they cannot apply.
 */
export function layoutOf(root: Setting): Layout {
  const agents = agentsOf(root);
  const byId = new Map(agents.map((agent) => [agent.id, agent]));
  const fallback = defaultAgent(root, agents);
  const entrances = entrancesOf(root);
  const bindings = root.at("bindings").children;
  const byAccount = Map.groupBy(bindings, (binding) => {
    const [channel, account] = ["channel", "accountId"].map((key) => binding.at("match", key).text?.trim());
    return `${channel?.toLowerCase()}/${account === "*" ? account : normalizeId(account, "default")}`;
  });
  const bindingsOf = ({ account: { channel, id } }: Entrance): Setting[] =>
    [id, "*"].flatMap((account) => byAccount.get(`${channel}/${account}`) ?? []).sort(byPrecedence);

  const reaches = entrances
    .filter(({ audience }) => audience !== "nobody")
    .flatMap((entrance) =>
      candidates(entrance, bindingsOf(entrance)).flatMap((binding) => {
        const id = normalizeId(binding?.at("agentId").text, "main");
        const agent = binding ? (byId.get(id) ?? new Agent(id, root)) : fallback;
        return agent ? [reachOf(root, entrance, agent, binding)] : [];
      }),
    );
  return { agents, entrances, reaches };
}

/** OpenClaw tries the narrowest bindings first, and those alike in the file's order. */
function byPrecedence(a: Setting, b: Setting): number {
  return rank(a) - rank(b) || Number(a.name) - Number(b.name);
}

function rank(binding: Setting): number {
  const match = binding.at("match");
  const peer = match.at("peer", "id").text?.trim();
  const guild = match.at("guildId").written;
  const narrowest = [
    peer !== undefined && peer !== "*",
    peer === "*",
    guild && match.at("roles").texts.length > 0,
    guild,
    match.at("teamId").written,
    match.at("accountId").text?.trim() !== "*",
  ];
  return [...narrowest, true].indexOf(true);
}

/** The bindings that may apply, up to the first that always does; `undefined` stands for the default agent. */
function candidates(entrance: Entrance, bindings: Setting[]): (Setting | undefined)[] {
  const { account, kind, room, part, audience } = entrance;
  const topic = account.channel === "telegram" && part ? account.at("groups", room, "topics", part) : undefined;
  if (topic?.at("agentId").written) return [topic];

  const found: Setting[] = [];
  const claimed = new Set<string>();
  const closedList = kind === "direct" && audience === "listed" ? entrance.people : undefined;
  for (const binding of bindings) {
    const fit = fitOf(binding.at("match"), entrance);
    const peer = binding.at("match", "peer", "id").text?.trim() ?? "*";
    if (fit === "never" || claimed.has(peer) || (peer !== "*" && closedList && !closedList.includes(peer))) continue;
    found.push(binding);
    if (kind === "direct" && peer !== "*") claimed.add(peer);
    if (fit === "always" || closedList?.every((person) => claimed.has(person))) return found;
  }
  return [...found, undefined];
}

function fitOf(match: Setting, { account, kind, room, part }: Entrance): "always" | "sometimes" | "never" {
  if (match.at("peer").written && (match.at("peer", "kind").text === "direct") !== (kind === "direct")) return "never";
  const guild = match.at("guildId").text?.trim();
  const roles = match.at("roles").texts.length > 0;
  if ((guild || roles) && kind === "direct") return "never";

  // A Discord or Teams room is a guild or a team, and its parts are the chats.
  const nested = kind === "group" && ["discord", "msteams"].includes(account.channel);
  const chat = nested ? (part ?? "*") : room;
  const pairs = [
    [
      match
        .at("peer", "id")
        .text?.trim()
        .replace(/:topic:.*/, ""),
      chat,
    ],
    [guild, nested ? room : "*"],
    [match.at("teamId").text?.trim(), nested ? room : "*"],
  ].filter(([wanted, actual]) => wanted !== undefined && wanted !== "*" && wanted !== actual);
  // Discord's rooms may be keyed by name, which says nothing about their id.
  const isId = (key = "*"): boolean => key !== "*" && (account.channel !== "discord" || /^\d+$/.test(key));
  if (pairs.some(([, actual]) => isId(actual))) return "never";
  const oneTopic = match.at("peer", "id").text?.includes(":topic:");
  return pairs.length > 0 || roles || oneTopic ? "sometimes" : "always";
}

function reachOf(root: Setting, entrance: Entrance, agent: Agent, binding: Setting | undefined): Reach {
  const direct = entrance.kind === "direct";
  const key = direct ? "dmScope" : "groupScope";
  const scope = binding?.at("session", key).or(root.at("session", key)) ?? root.at("session", key);
  const mainSession = (scope.text ?? (direct ? "main" : "per-group")) === "main";
  const sandboxed = isSandboxed(agent, mainSession);
  const id = binding?.at("match", "peer", "id").text?.trim();
  const peer = id === "*" || id === entrance.room ? undefined : id;
  const open = entrance.audience === "anyone" || entrance.audience === "members";
  const shell = shellOf(agent, sandboxed, entrance.account.channel);
  return { entrance, agent, binding, peer, scope, mainSession, sandboxed, shell, strangers: open && !(direct && peer) };
}
