import type { Destination, Sender } from "#model/access.ts";
import { Agent, agentsOf, normalizeId } from "#openclaw/config/agents.ts";
import { isSandboxed, shellOf, toolsOf } from "#openclaw/config/powers.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import { type Peer, type Resolver, type RouteQuestion, routingConfig } from "./resolver.ts";

/** Their group chats have the kind `channel` in a session key. */
const CHANNEL_KINDS = ["discord", "slack", "matrix", "mattermost", "msteams"];

export function powersOf(agent: Agent, mainSession: boolean, channel: string): Destination {
  const sandboxed = isSandboxed(agent, mainSession);
  return { agent: agent.id, sandboxed, shell: shellOf(agent, sandboxed, channel), tools: toolsOf(agent, sandboxed) };
}

/** Asks OpenClaw's resolver where messages go under one config. */
export class Router {
  readonly #resolver: Resolver;
  readonly #root: Setting;
  readonly #config: object;
  readonly #agents: Map<string, Agent>;

  constructor(resolver: Resolver, root: Setting) {
    this.#resolver = resolver;
    this.#root = root;
    this.#config = routingConfig(root);
    this.#agents = new Map(agentsOf(root).map((agent) => [agent.id, agent]));
  }

  /** `topicAgent` is the agent that a Telegram topic names, which outranks every binding. */
  async destinationOf(sender: Sender, topicAgent?: string): Promise<Destination | { error: string }> {
    const { question, threadId } = questionOf(sender);
    const pinned = topicAgent && {
      bindings: [{ agentId: topicAgent, match: { channel: sender.channel, accountId: "*" } }],
    };
    const route = await this.#resolver.route(
      pinned ? { ...this.#config, ...pinned } : this.#config,
      question,
      threadId,
    );
    if ("error" in route) return route;
    const id = normalizeId(route.agentId, "main");
    const agent = this.#agents.get(id) ?? new Agent(id, this.#root);
    return {
      ...powersOf(agent, route.sessionKey === route.mainSessionKey, sender.channel),
      tier: pinned ? "topic" : route.matchedBy,
      session_key: route.sessionKey,
    };
  }
}

/** A Telegram topic and a Discord thread are chats of their own. Elsewhere a thread only lengthens the session key. */
function questionOf({ channel, account, sender, group, thread, guild, team, roles }: Sender): {
  question: RouteQuestion;
  threadId?: string;
} {
  const kind = CHANNEL_KINDS.includes(channel) ? "channel" : "group";
  const peer: Peer = group ? { kind, id: group } : { kind: "direct", id: sender };
  const question = { channel, accountId: account, peer, guildId: guild, teamId: team, memberRoleIds: roles };
  if (!group || !thread || !["telegram", "discord"].includes(channel)) return { question, threadId: thread };
  const id = channel === "telegram" ? `${group}:topic:${thread}` : thread;
  return { question: { ...question, peer: { kind, id }, parentPeer: peer } };
}
