import type { Phrase } from "./language.ts";

/** Who an entrance admits. `members` is everyone in a chat that the owner chose; `pairing` adds those the owner approves. */
export type Audience = "anyone" | "members" | "pairing" | "listed" | "nobody";

/** Where a session's commands run. `host_guarded` needs an approval or an allowlist entry; `host` needs nothing. */
export type Shell = "host" | "host_guarded" | "sandbox" | "none";

/** Where a message ends up. */
export interface Destination {
  agent: string;
  /** The tier that matched, such as `binding.peer` or `default`, and the session. Only OpenClaw's resolver gives them. */
  tier?: string;
  session_key?: string;
  sandboxed: boolean;
  shell: Shell;
  /** Which of the most powerful tools it has. */
  tools: string[];
}

export interface AccessRoute extends Destination {
  /** The binding's key and conditions; absent for the default agent. */
  binding?: { key: string; when: string; file: string; line: number };
  /** People whom the owner never named get a shell on the host, with no approval. */
  exposed: boolean;
}

export interface AccessEntrance {
  kind: "direct" | "group";
  /** The chat's id, or `*` for every other chat. */
  room: string;
  part?: string;
  policy: string;
  audience: Audience;
  people: string[];
  needs_mention?: boolean;
  /** Variables that it depends on and that have no value here, so that it may admit others than it seems. */
  unseen: string[];
  /** Empty if nobody gets in, or no agent takes the message. */
  routes: AccessRoute[];
}

export interface AccessAccount {
  channel: string;
  account: string;
  entrances: AccessEntrance[];
  paired: string[];
  /** Requests that wait for `openclaw pairing approve`. Their codes are never read. */
  pending: { sender: string; requested_at: number }[];
}

/** The answer of `/api/access`. */
export interface AccessMap {
  config_path: string;
  /** The OpenClaw whose resolver was asked; absent if none was found. */
  openclaw?: string;
  /** The demo's map, when it has no OpenClaw to ask: the trials that were recorded with it. */
  recorded?: { sender: Sender; trial: Trial }[];
  /** Why OpenClaw would refuse the config, or why its pairing store could not be read. */
  problems: { message: string; file?: string; line?: number }[];
  accounts: AccessAccount[];
}

/** A message to try. Nothing is sent. */
export interface Sender {
  channel: string;
  account?: string;
  sender: string;
  /** The group or channel; absent for a direct message. */
  group?: string;
  /** A Telegram topic, or a thread elsewhere. */
  thread?: string;
  guild?: string;
  team?: string;
  roles?: string[];
  mentioned?: boolean;
}

/** The answer of `/api/access/try`, in OpenClaw's own codes. */
export interface Trial {
  decision: "allow" | "pairing" | "block";
  reason_code: string;
  admission: "dispatch" | "skip" | "pairing-required" | "drop";
  /** Where it goes if it is let in. */
  destination?: Destination;
  /** A sender whom the owner never named gets a shell on the host, with no approval. */
  exposed?: boolean;
  /** Why there is no destination, such as `AGENT_SELECTION_REQUIRED`. */
  route_error?: string;
}

/** The words that the page and the terminal share. */
export const AUDIENCE_WORDS: Record<Audience, Phrase> = {
  anyone: { en: "Anyone", zh: "任何人" },
  members: { en: "Every member", zh: "所有群成员" },
  pairing: { en: "Paired senders", zh: "已配对的人" },
  listed: { en: "Listed senders", zh: "名单内的人" },
  nobody: { en: "Nobody", zh: "无人" },
};

export const SHELL_WORDS: Record<Shell, Phrase> = {
  host: { en: "Host shell, no approval", zh: "主机 shell，无需批准" },
  host_guarded: { en: "Host shell, with approval", zh: "主机 shell，需批准" },
  sandbox: { en: "Shell in a sandbox", zh: "沙箱内 shell" },
  none: { en: "No shell", zh: "无 shell" },
};

export function entranceWords({ kind, room, part }: AccessEntrance): Phrase {
  const id = part ? `${room} / ${part}` : room;
  if (kind === "direct")
    return id === "*" ? { en: "Direct messages", zh: "私聊" } : { en: `Chat ${id}`, zh: `私聊 ${id}` };
  return id === "*" ? { en: "Unlisted groups", zh: "未列出的群组" } : { en: `Group ${id}`, zh: `群组 ${id}` };
}
