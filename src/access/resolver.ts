import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Trial } from "#model/access.ts";
import { agentsOf, defaultAgent } from "#openclaw/config/agents.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import type { OpenClaw } from "#openclaw/find.ts";

export interface Peer {
  kind: "direct" | "group" | "channel";
  id: string;
}

export interface RouteQuestion {
  channel: string;
  accountId?: string;
  peer: Peer;
  parentPeer?: Peer;
  guildId?: string;
  teamId?: string;
  memberRoleIds?: string[];
}

export interface Route {
  agentId: string;
  sessionKey: string;
  mainSessionKey: string;
  matchedBy: string;
}

/** One account's merged policy, and a message that meets it. */
export interface GateQuestion {
  channel: string;
  kind: Peer["kind"];
  sender: string;
  mentioned?: boolean;
  dmPolicy?: string;
  groupPolicy?: string;
  allowFrom?: unknown[];
  groupAllowFrom?: unknown[];
  groupAllowFromFallbackToAllowFrom?: boolean;
  requireMention?: boolean;
  paired?: string[];
  accessGroups?: unknown;
}

export type Admission = Pick<Trial, "decision" | "reason_code" | "admission">;

interface RoutingSdk {
  resolveAgentRoute(question: RouteQuestion & { cfg: object }): Route;
  resolveThreadSessionKeys(params: { baseSessionKey: string; threadId?: string }): { sessionKey: string };
}

interface IngressSdk {
  resolveStableChannelMessageIngress(params: object): Promise<{
    ingress: { admission: Trial["admission"] };
    senderAccess: { decision: Trial["decision"]; reasonCode: string };
  }>;
}

/** OpenClaw's own routing and admission, loaded from the user's installation when they are first asked for. */
export class Resolver {
  readonly version: string;
  readonly #packageDir: string;

  private constructor(version: string, packageDir: string) {
    this.version = version;
    this.#packageDir = packageDir;
  }

  static of(openclaw: OpenClaw | undefined): Resolver | undefined {
    return openclaw?.packageDir ? new Resolver(openclaw.version, openclaw.packageDir) : undefined;
  }

  /** `config` comes from `routingConfig`. The answer is OpenClaw's error code if no agent takes the message. */
  async route(config: object, question: RouteQuestion, threadId?: string): Promise<Route | { error: string }> {
    const sdk = await this.#load<RoutingSdk>("routing");
    try {
      const route = sdk.resolveAgentRoute({ cfg: config, ...question });
      return {
        ...route,
        sessionKey: sdk.resolveThreadSessionKeys({ baseSessionKey: route.sessionKey, threadId }).sessionKey,
      };
    } catch (error) {
      const { code } = error as { code?: string };
      if (code === undefined) throw error;
      return { error: code };
    }
  }

  async admit(question: GateQuestion): Promise<Admission> {
    const sdk = await this.#load<IngressSdk>("channel-ingress-runtime");
    const { channel, kind, sender, mentioned = false, requireMention = false, paired = [] } = question;
    const { dmPolicy, groupPolicy, groupAllowFromFallbackToAllowFrom, allowFrom, groupAllowFrom, accessGroups } =
      question;
    const direct = kind === "direct";
    const { ingress, senderAccess } = await sdk.resolveStableChannelMessageIngress({
      channelId: channel,
      accountId: "default",
      subject: { stableId: sender },
      conversation: { kind, id: direct ? sender : "group" },
      dmPolicy,
      groupPolicy,
      policy: {
        groupAllowFromFallbackToAllowFrom,
        activation: direct ? undefined : { requireMention, allowTextCommands: false },
      },
      mentionFacts: direct ? undefined : { canDetectMention: true, wasMentioned: mentioned },
      allowFrom,
      groupAllowFrom,
      accessGroups,
      readStoreAllowFrom: async () => paired,
    });
    return { decision: senderAccess.decision, reason_code: senderAccess.reasonCode, admission: ingress.admission };
  }

  #load<Sdk>(name: string): Promise<Sdk> {
    const file = createRequire(join(this.#packageDir, "package.json")).resolve(`openclaw/plugin-sdk/${name}`);
    return import(/* @vite-ignore */ pathToFileURL(file).href);
  }
}

/**
 * What routing reads of a config, as OpenClaw's loader leaves it: without `session.mainKey`, and with a binding for
 * each channel to an agent that is marked `default`. The loader itself takes over a second, and would see the secrets.
 */
export function routingConfig(root: Setting): object {
  const agents = agentsOf(root);
  const marked = agents.length > 1 && root.at("agents", "ownership").text !== "explicit" && defaultAgent(root, agents);
  const implied = root
    .at("channels")
    .children.filter((channel) => marked && channel.at("enabled").value !== false)
    .map(({ name }) => ({ agentId: marked ? marked.id : "", match: { channel: name, accountId: "*" } }));
  return {
    agents: root.at("agents").value,
    session: { ...(root.at("session").value as object), mainKey: undefined },
    bindings: [...root.at("bindings").children.map(({ value }) => value), ...implied],
  };
}
