import type { Sender, Trial } from "#model/access.ts";
import { UserError } from "#model/user-error.ts";
import { senderId } from "#openclaw/config/accounts.ts";
import { normalizeId } from "#openclaw/config/agents.ts";
import { type Entrance, entrancesOf } from "#openclaw/config/entrances.ts";
import type { Config } from "#openclaw/config/read.ts";
import { sureProblems } from "#openclaw/config/validate.ts";
import { Router } from "./destination.ts";
import { ofAccount, readPairings } from "./pairing.ts";
import type { Admission, Resolver } from "./resolver.ts";

/** What OpenClaw would do with a message. Nothing is sent, and no pairing is started. */
export async function trySender(config: Config, resolver: Resolver | undefined, given: Sender): Promise<Trial> {
  if (!resolver) {
    throw new UserError(
      "Trying a sender uses OpenClaw's own resolver: install OpenClaw, or set OPENCLAW_PACKAGE to its folder.",
    );
  }
  const [problem] = sureProblems(config, resolver.version);
  if (problem) {
    const { file, line, key = "", message } = problem;
    throw new UserError(`OpenClaw would refuse this config. ${file}:${line} ${key} ${message}`);
  }
  const channel = given.channel.trim().toLowerCase();
  const entrances = entrancesFor(config, channel, given.account);
  const account = entrances[0].account;
  const sender = { ...given, channel, account: account.id, sender: senderId(channel, given.sender) };
  const entrance = entranceFor(entrances, sender);
  const unseen = entrance ? [...entrance.policy.unseen, ...entrance.senders.unseen] : [];
  if (unseen.length > 0)
    throw new UserError(`The answer depends on ${unseen.join(", ")}: set it as the gateway has it.`);

  const admission = entrance ? await admit(config, resolver, entrance, sender) : blocked("route_blocked");
  const topic =
    channel === "telegram" && entrance?.part ? account.at("groups", entrance.room, "topics", entrance.part) : undefined;
  const destination = await new Router(resolver, config.root).destinationOf(sender, topic?.at("agentId").text);
  if ("error" in destination) return { ...admission, route_error: destination.error };
  const open = entrance?.audience === "anyone" || entrance?.audience === "members";
  const named = entrance?.people.includes(sender.sender) || (!sender.group && destination.tier === "binding.peer");
  const exposed = open && !named && admission.decision === "allow" && destination.shell === "host";
  return { ...admission, destination, exposed };
}

function entrancesFor({ root }: Config, channel: string, account?: string): [Entrance, ...Entrance[]] {
  const all = entrancesOf(root);
  const ofChannel = all.filter((entrance) => entrance.account.channel === channel);
  const ids = new Set(ofChannel.map((entrance) => entrance.account.id));
  const wanted = account === undefined && ids.size === 1 ? [...ids][0] : normalizeId(account, "default");
  const [first, ...rest] = ofChannel.filter((entrance) => entrance.account.id === wanted);
  if (first) return [first, ...rest];
  const names = new Set(all.map(({ account }) => `${account.channel}/${account.id}`));
  throw new UserError(
    `The config has no enabled account ${channel}/${wanted}. It has: ${[...names].join(", ") || "none"}.`,
  );
}

/** The entrance of the chat itself or else that of `*`, first for the room and then for its part. */
function entranceFor(
  entrances: Entrance[],
  { channel, sender, group, thread, guild, team }: Sender,
): Entrance | undefined {
  const candidates = entrances.filter(({ kind }) => kind === (group ? "group" : "direct"));
  const outer = channel === "discord" ? (guild ?? "*") : channel === "msteams" ? (team ?? "*") : undefined;
  const [room, part] = outer && group ? [outer, group] : [group ?? sender, thread];
  const key = candidates.some((entrance) => entrance.room === room) ? room : "*";
  const inRoom = candidates.filter((entrance) => entrance.room === key);
  return [part, part && "*", undefined].flatMap((name) => inRoom.filter((entrance) => entrance.part === name))[0];
}

function blocked(reason_code: string): Admission {
  return { decision: "block", reason_code, admission: "drop" };
}

/** OpenClaw exports the sender gate. Each channel's room rules come before it, and are not exported. */
async function admit(config: Config, resolver: Resolver, entrance: Entrance, message: Sender): Promise<Admission> {
  const { account, kind, policyName, filtered, shut, mention } = entrance;
  const { channel, sender, group, roles = [], mentioned } = message;
  const refusal = channel === "telegram" && group ? telegramRefusal(entrance, sender) : shut && "route_blocked";
  if (refusal) return blocked(refusal);

  // An entry that names the sender's role or the whole chat admits the sender.
  const stands = (entry: string): boolean =>
    roles.some((role) => entry === `role:${role}`) ||
    (group !== undefined && (entry === group || entry.endsWith(`:${group}`)));
  const list = entrance.entries.map((entry) => (stands(entry) ? sender : senderId(channel, entry)));
  const shared = { channel, kind, sender, accessGroups: config.root.at("accessGroups").value };
  if (kind === "direct") {
    const paired = ofAccount(readPairings(config.stateDir).paired, account).map((row) => senderId(channel, row.sender));
    return resolver.admit({ ...shared, dmPolicy: policyName, allowFrom: list, paired });
  }
  const groupPolicy = policyName === "disabled" ? policyName : filtered ? "allowlist" : "open";
  return resolver.admit({ ...shared, groupPolicy, groupAllowFrom: list, requireMention: mention?.required, mentioned });
}

/** Telegram's group gate has reasons of its own, in this order. */
function telegramRefusal(entrance: Entrance, sender: string): string | undefined {
  const { shut, policyName, senders, entries, people, filtered } = entrance;
  const listed = entries.includes("*") || (/^\d+$/.test(sender) && people.includes(sender));
  const ownList = senders.path.includes("groups");
  if (shut === "room_off") return "group-disabled";
  if (shut === "part_off") return "topic-disabled";
  if (ownList && !listed) return "group-override-unauthorized";
  if (policyName === "disabled") return "group-policy-disabled";
  if (shut) return "group-chat-not-allowed";
  if (!filtered || listed) return undefined;
  return entries.length === 0 ? "group-policy-allowlist-empty" : "group-policy-allowlist-unauthorized";
}
