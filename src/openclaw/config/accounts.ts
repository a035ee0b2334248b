import { normalizeId } from "./agents.ts";
import type { Path, Setting } from "./setting.ts";

/** Keys of `channels` that are no chat channel with senders. */
const NOT_CHAT = ["defaults", "modelByChannel", "a2a", "raft", "reef"];
/** With one of these at its root, a channel has a default account beside its named ones. */
const CREDENTIALS = ["botToken", "token", "tokenFile", "accessToken", "appId", "account"];

/** One account of a channel. Its keys replace the channel's one by one, lists and maps as a whole. */
export class Account {
  readonly channel: string;
  readonly id: string;
  /** Overrides first; the channel's own block is last. */
  readonly #layers: Setting[];
  readonly block: Setting;

  constructor(block: Setting, own?: Setting) {
    this.block = block;
    this.channel = block.name;
    this.id = normalizeId(own?.name, "default");
    const shared = this.channel === "whatsapp" ? [block.at("accounts", "default")] : [];
    this.#layers = own ? [own, ...shared, block] : [block];
  }

  at(key: string, ...rest: Path): Setting {
    // Matrix merges its `dm` block key by key.
    const head = key === "dm" ? [key, ...rest] : [key];
    const layer = this.#layers.find((layer) => layer.at(...head).written) ?? this.block;
    return layer.at(key, ...rest);
  }

  /** Where a key is written to change this account alone. */
  own(...path: Path): Setting {
    return (this.#layers[0] ?? this.block).at(...path);
  }
}

/** The accounts that are switched on. */
export function accountsOf(root: Setting): Account[] {
  const enabled = (setting: Setting): boolean => setting.at("enabled").value !== false;
  return root
    .at("channels")
    .children.filter((block) => !NOT_CHAT.includes(block.name) && enabled(block))
    .flatMap((block) => {
      const named = block.at("accounts").children;
      const hasOwnDefault =
        CREDENTIALS.some((key) => block.at(key).written) &&
        !named.some(({ name }) => normalizeId(name, "default") === "default");
      const implicit = named.length === 0 || hasOwnDefault ? [new Account(block)] : [];
      return [...implicit, ...named.filter(enabled).map((own) => new Account(block, own))];
    });
}

/** A sender id as the channel compares it: without the channel's prefix, and a phone number in E.164. */
export function senderId(channel: string, entry: string): string {
  const [, prefix = "", rest = ""] = /^(\w+):(.+)$/.exec(entry.trim()) ?? [];
  const id = [channel, "tg", "user"].includes(prefix.toLowerCase()) ? rest.trim() : entry.trim();
  const isPhone = ["whatsapp", "signal", "sms"].includes(channel) && /^\+?[\d ()-]+$/.test(id);
  return isPhone ? `+${id.replace(/\D/g, "")}` : id;
}

/** The entries of a sender list, with the members of each access group in its place. */
export function expandSenders(root: Setting, channel: string, entries: string[]): string[] {
  const expanded = entries.flatMap((entry) => {
    if (!entry.startsWith("accessGroup:")) return [entry];
    const group = root.at("accessGroups", entry.slice("accessGroup:".length));
    if (group.at("type").text !== "message.senders") return group.written ? [entry] : [];
    return [...group.at("members", channel).texts, ...group.at("members", "*").texts];
  });
  return [...new Set(expanded.map((entry) => senderId(channel, entry)).filter(Boolean))];
}

/** The entries of a list of direct-message senders, after each channel's own habits. */
export function directEntries(account: Account, list: Setting): string[] {
  if (account.channel === "clickclack" && !list.written) return ["*"];
  const entries = list.text?.split(",").map((entry) => entry.trim()) ?? list.texts;
  const atRoot = account.block.at("allowFrom");
  const overridden = list.key === account.own("allowFrom").key && list.key !== atRoot.key;
  // Telegram drops an account's `*` when the channel's own list names people.
  if (account.channel !== "telegram" || !overridden || !entries.includes("*")) return entries;
  if (atRoot.texts.every((entry) => entry === "*")) return entries;
  const named = entries.filter((entry) => entry !== "*");
  return named.length > 0 ? named : atRoot.texts;
}
