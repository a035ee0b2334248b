import type { Audience } from "#model/access.ts";
import { type Account, directEntries, expandSenders } from "./accounts.ts";
import type { Entrance } from "./entrances.ts";
import type { Setting } from "./setting.ts";

/** How a channel spells its groups, and what it makes of an empty sender list. */
interface Dialect {
  /** The map of rooms, and the map inside each room. */
  rooms: string;
  parts?: string;
  /** The sender list of a room, and of the account. */
  roomSenders: string;
  senders: string;
  /** Without its own list, the account's `allowFrom` applies. */
  fallsBack: boolean;
  /** Rooms are admitted rather than senders: with no sender list, every member is. */
  admitsRooms: boolean;
  /** Entries of the sender list that name a whole chat. */
  chatEntry?: RegExp;
}

const BY_SENDER: Dialect = {
  rooms: "groups",
  roomSenders: "allowFrom",
  senders: "groupAllowFrom",
  fallsBack: true,
  admitsRooms: false,
};
const BY_ROOM: Dialect = { ...BY_SENDER, roomSenders: "users", fallsBack: false, admitsRooms: true };

const DIALECTS: Record<string, Dialect> = {
  telegram: { ...BY_SENDER, parts: "topics" },
  discord: { ...BY_ROOM, rooms: "guilds", parts: "channels" },
  slack: { ...BY_ROOM, rooms: "channels" },
  matrix: BY_ROOM,
  googlechat: BY_ROOM,
  zalouser: BY_ROOM,
  feishu: { ...BY_ROOM, roomSenders: "allowFrom", senders: "groupSenderAllowFrom" },
  msteams: { ...BY_SENDER, rooms: "teams", parts: "channels", chatEntry: /^19:/ },
  signal: { ...BY_SENDER, chatEntry: /^(?:signal:)?group:|=$/ },
  imessage: { ...BY_SENDER, chatEntry: /^chat_(?:id|guid|identifier):/ },
  line: { ...BY_SENDER, fallsBack: false },
  buzz: { ...BY_SENDER, roomSenders: "groupAllowFrom" },
  "nextcloud-talk": { ...BY_SENDER, rooms: "rooms" },
};

const WITHOUT_GROUPS = ["nostr", "sms", "synology-chat", "tlon", "twitch", "clickclack"];

/** Each group that the account names, then one entrance for all the others. */
export function groupEntrances(root: Setting, account: Account): Entrance[] {
  if (WITHOUT_GROUPS.includes(account.channel)) return [];
  const dialect = DIALECTS[account.channel] ?? BY_SENDER;
  const rooms = roomMap(account, dialect);
  // Feishu's `groupAllowFrom` lists chats, not senders.
  const chats = account.channel === "feishu" ? account.at("groupAllowFrom").texts : [];
  const ids = new Set([...rooms.children.map(({ name }) => name), ...chats].filter((id) => id !== "*"));
  return [...ids, "*"].flatMap((id) => {
    const room = rooms.at(id);
    const parts = dialect.parts ? room.at(dialect.parts).children : [];
    const listed = id !== "*" || (account.channel === "feishu" ? chats.includes("*") : room.written);
    const group = { root, account, dialect, rooms, room, listed };
    const inParts = parts.map((part) => entranceOf(group, part));
    // A guild that lists channels is heard in those alone.
    return account.channel === "discord" && parts.length > 0 ? inParts : [entranceOf(group), ...inParts];
  });
}

function roomMap(account: Account, dialect: Dialect): Setting {
  const rooms = account.at(dialect.rooms);
  if (account.channel === "matrix") return rooms.or(account.at("rooms"), rooms);
  const sole = account.block.at("accounts").children.length <= 1;
  return sole && rooms.children.length === 0 ? account.block.at(dialect.rooms).or(rooms) : rooms;
}

interface Group {
  root: Setting;
  account: Account;
  dialect: Dialect;
  rooms: Setting;
  room: Setting;
  /** The config names the room, or names `*`. */
  listed: boolean;
}

function entranceOf(group: Group, part?: Setting): Entrance {
  const { root, account, dialect, rooms, room } = group;
  const { channel } = account;
  const inherit = (key: string, ...fallbacks: Setting[]): Setting =>
    (part ?? room).at(key).or(room.at(key), ...fallbacks);

  // The loader gives the other channels `allowlist` first, so `channels.defaults` never reaches them.
  const general = ["matrix", "zalo"].includes(channel) ? [root.at("channels", "defaults", "groupPolicy")] : [];
  const policy = inherit("groupPolicy", account.at("groupPolicy"), ...general);
  const policyName = policy.text?.replace("allowall", "open") ?? "allowlist";
  const shut = shutBy(group, part, policyName);

  const own = inherit(dialect.roomSenders);
  const shared = account.at(dialect.senders);
  // Telegram and iMessage take `groupAllowFrom: []` as the end of the search.
  const stops = ["telegram", "imessage"].includes(channel) ? shared.written : shared.texts.length > 0;
  const fallback = dialect.fallsBack && !stops && account.at("allowFrom").written ? account.at("allowFrom") : shared;
  const senders = own.written || (dialect.roomSenders === "users" && !shared.written) ? own : fallback;
  const entries = [...directEntries(account, senders), ...inherit("roles").texts.map((role) => `role:${role}`)];
  const isOpen = (entry: string): boolean => entry === "*" || (dialect.chatEntry?.test(entry) ?? false);
  const people = expandSenders(root, channel, entries).filter((entry) => !isOpen(entry));

  const named = room.name !== "*";
  // Under `open`, only lists that are written for a room still count.
  const listApplies = policyName !== "open" || own.written || (dialect.admitsRooms && entries.length > 0);
  const emptyAdmits = dialect.admitsRooms || (channel === "telegram" && named && !own.written);
  const filtered = listApplies && !(entries.length === 0 && emptyAdmits);
  let audience: Audience = people.length > 0 ? "listed" : "nobody";
  if (entries.some(isOpen)) audience = "members";
  if (!filtered || entries.includes("*")) audience = named ? "members" : "anyone";
  if (policyName === "disabled" || shut) audience = "nobody";

  const setting = inherit("requireMention", rooms.at("*", "requireMention"), account.at("requireMention"));
  const silentByDefault = (channel === "feishu" && policyName === "open") || (channel === "signal" && named);
  const mention = {
    setting: setting.written || channel === "feishu" ? setting : room.at("requireMention"),
    required: setting.written ? setting.value !== false : !silentByDefault,
  };
  const place = { account, kind: "group", room: room.name, part: part?.name } as const;
  return { ...place, audience, people, policy, policyName, senders, entries, filtered, shut, mention };
}

/** What stops a message before its sender is looked at. */
function shutBy(
  { account, dialect, rooms, room, listed }: Group,
  part: Setting | undefined,
  policyName: string,
): Entrance["shut"] {
  if (room.at("enabled").value === false) return "room_off";
  if (part?.at("enabled").value === false) return "part_off";
  // A room's own `open` does not outrank its account's `disabled`.
  if (account.at("groupPolicy").text === "disabled") return policyName === "disabled" ? undefined : "unlisted";
  if (listed) return undefined;
  const limited = rooms.children.length > 0 || (account.channel === "telegram" && policyName === "allowlist");
  // A map of rooms limits them even under `open`, but for channels where it only holds settings.
  const admitted = dialect.admitsRooms
    ? policyName === "open" && !(limited && account.channel === "discord")
    : !limited || ["signal", "mattermost"].includes(account.channel);
  return admitted ? undefined : "unlisted";
}
