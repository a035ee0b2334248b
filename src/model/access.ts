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
  /** Why there is no destination, such as `AGENT_SELECTION_REQUIRED`. */
  route_error?: string;
}
