import type { Audience } from "#model/access.ts";
import { type Account, accountsOf, directEntries, expandSenders } from "./accounts.ts";
import { groupEntrances } from "./groups.ts";
import type { Setting } from "./setting.ts";

/** One way in: an account's direct messages, or one of its groups. */
export interface Entrance {
  account: Account;
  kind: "direct" | "group";
  /** The chat's id, or `*` for every chat that has no entrance of its own. */
  room: string;
  /** A Telegram topic, or a channel of a Discord guild or a Teams team. */
  part?: string;
  audience: Audience;
  /** The senders that are named, without `*`. */
  people: string[];
  policy: Setting;
  /** `policy`, or its default. */
  policyName: string;
  /** The sender list in effect, and its entries as the channel reads them. */
  senders: Setting;
  entries: string[];
  /** Of a group: whether its senders are checked against the list, and why the room is shut to all, if it is. */
  filtered?: boolean;
  shut?: "room_off" | "part_off" | "unlisted";
  mention?: { setting: Setting; required: boolean };
}

/** Channels that spell their direct-message settings in their own way. */
const DIRECT: Record<string, { policy?: [string, string]; senders?: [string, ...string[]]; fallback?: string }> = {
  matrix: { policy: ["dm", "policy"], senders: ["dm", "allowFrom"] },
  "synology-chat": { senders: ["allowedUserIds"], fallback: "allowlist" },
  tlon: { senders: ["dmAllowlist"], fallback: "allowlist" },
  clickclack: { fallback: "allowlist" },
  twitch: { fallback: "allowlist" },
  buzz: { fallback: "disabled" },
};

export function entrancesOf(root: Setting): Entrance[] {
  return accountsOf(root).flatMap((account) => [...directEntrances(root, account), ...groupEntrances(root, account)]);
}

function directEntrances(root: Setting, account: Account): Entrance[] {
  const { channel } = account;
  const spelling = DIRECT[channel] ?? {};
  const policy = spelling.policy ? account.at(...spelling.policy) : account.at("dmPolicy");
  const senders = spelling.senders ? account.at(...spelling.senders) : account.at("allowFrom");

  const entrance = (room: string, chat?: Setting): Entrance => {
    const chatPolicy = chat?.at("dmPolicy").or(policy) ?? policy;
    const list = chat?.at("allowFrom").or(senders) ?? senders;
    const off = account.at("dm", "enabled").value === false || chat?.at("enabled").value === false;
    const policyName = off ? "disabled" : (chatPolicy.text ?? spelling.fallback ?? "pairing");
    const entries = directEntries(account, list);
    const expanded = expandSenders(root, channel, entries);
    const people = expanded.filter((entry) => entry !== "*");
    let audience: Audience = people.length > 0 ? "listed" : "nobody";
    if (policyName === "pairing") audience = "pairing";
    // `*` admits everyone under any policy, and `open` without it admits only those who are listed.
    if (entries.includes("*")) audience = room === "*" ? "anyone" : "listed";
    if (policyName === "disabled") audience = "nobody";
    const named = room === "*" ? people : [room];
    return {
      account,
      kind: "direct",
      room,
      audience,
      people: named,
      policy: chatPolicy,
      policyName,
      senders: list,
      entries,
    };
  };

  const chats = channel === "telegram" ? account.at("direct") : undefined;
  const named = chats?.children.filter(({ name }) => name !== "*") ?? [];
  return [entrance("*", chats?.at("*")), ...named.map((chat) => entrance(chat.name, chat))];
}
