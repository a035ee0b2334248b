import type { AccessEntrance, AccessMap, AccessRoute, Sender } from "#model/access.ts";
import type { Entrance } from "#openclaw/config/entrances.ts";
import { layoutOf, type Reach } from "#openclaw/config/reach.ts";
import type { Config } from "#openclaw/config/read.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import { sureProblems } from "#openclaw/config/validate.ts";
import { powersOf, Router } from "./destination.ts";
import { ofAccount, type Pairings, readPairings } from "./pairing.ts";
import type { Resolver } from "./resolver.ts";

/** Who reaches which agent. Without a resolver, the map lacks tiers and session keys. */
export async function accessMap(
  config: Config,
  resolver?: Resolver,
  pairings: Pairings = readPairings(config.stateDir),
): Promise<AccessMap> {
  const { root } = config;
  const refusals = sureProblems(config, resolver?.version).map(({ key, message, file, line }) => ({
    message: key ? `${key}: ${message}` : message,
    file,
    line,
  }));
  const router = resolver && refusals.length === 0 ? new Router(resolver, root) : undefined;
  const { entrances, reaches } = layoutOf(root);
  const routes = Map.groupBy(reaches, ({ entrance }) => entrance);
  const byAccount = Map.groupBy(entrances, ({ account }) => account);

  const accounts = byAccount.entries().map(async ([account, own]) => ({
    channel: account.channel,
    account: account.id,
    entrances: await Promise.all(own.map((entrance) => describe(entrance, routes.get(entrance) ?? [], router))),
    paired: ofAccount(pairings.paired, account).map(({ sender }) => sender),
    pending: ofAccount(pairings.pending, account).map(({ sender, requested_at }) => ({ sender, requested_at })),
  }));
  return {
    config_path: config.file,
    openclaw: resolver?.version,
    problems: [...refusals, ...(pairings.problem ? [{ message: pairings.problem }] : [])],
    accounts: await Promise.all(accounts),
  };
}

async function describe(entrance: Entrance, reaches: Reach[], router?: Router): Promise<AccessEntrance> {
  const { kind, room, part, policy, policyName, senders, audience, people, mention } = entrance;
  return {
    kind,
    room,
    part,
    policy: policyName,
    audience,
    people,
    needs_mention: mention?.required,
    unseen: [...policy.unseen, ...senders.unseen],
    routes: await Promise.all(reaches.map((reach) => routeOf(reach, router))),
  };
}

async function routeOf(reach: Reach, router?: Router): Promise<AccessRoute> {
  const { agent, binding, mainSession, entrance, strangers } = reach;
  const topicAgent = binding && !binding.at("match").written ? agent.id : undefined;
  const answer = await router?.destinationOf(exampleOf(reach), topicAgent);
  const destination = answer && "agent" in answer ? answer : powersOf(agent, mainSession, entrance.account.channel);
  return {
    ...destination,
    binding: binding && { key: binding.key, when: conditionsOf(binding), file: binding.file, line: binding.line },
    exposed: strangers && destination.shell === "host",
  };
}

/** A message that takes this way, with stand-ins for whatever the config leaves open. */
function exampleOf({ entrance: { account, kind, room, part }, binding, peer }: Reach): Sender {
  const { channel } = account;
  const match = binding?.at("match");
  const id = (key: string | undefined): string | undefined => (key === "*" ? undefined : key);
  const nested = kind === "group" && ["discord", "msteams"].includes(channel);
  const [chat, topic] = peer?.split(":topic:") ?? [];
  return {
    channel,
    account: account.id,
    sender: (kind === "direct" && (peer ?? id(room))) || "<sender>",
    group: kind === "group" ? (chat ?? id(nested ? part : room) ?? "<chat>") : undefined,
    thread: nested ? undefined : (topic ?? id(part)),
    guild: match?.at("guildId").text ?? (nested && channel === "discord" ? id(room) : undefined),
    team: match?.at("teamId").text ?? (nested && channel === "msteams" ? id(room) : undefined),
    roles: match?.at("roles").texts,
  };
}

function conditionsOf(binding: Setting): string {
  const match = binding.at("match");
  const conditions = {
    peer: match.at("peer", "id"),
    guild: match.at("guildId"),
    team: match.at("teamId"),
    roles: match.at("roles"),
  };
  const given = Object.entries(conditions).filter(([, { written }]) => written);
  return given.map(([name, { value }]) => `${name} ${value}`).join(", ");
}
