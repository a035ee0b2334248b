export const PRINCIPAL_KINDS = ["owner", "guest", "cron", "heartbeat", "subagent", "relay", "unknown"] as const;
/** What started a run. `relay` is the turn that carries a subagent's or another session's result. */
export type PrincipalKind = (typeof PRINCIPAL_KINDS)[number];

export const ROLES = ["owner", "guest", "unknown"] as const;
/** Whose authority a run carries. A subagent or relay has the role of the run that it stems from. */
export type Role = (typeof ROLES)[number];

export interface Principal {
  /** The person on whose behalf the run acts: `owner`, `<channel>:<sender>` for a guest, or `unknown`. */
  id: string;
  kind: PrincipalKind;
  role: Role;
  /** The capability lineage: how authority reached this run, root first, such as `["owner", "subagent"]`. */
  lineage: PrincipalKind[];
  /** False where OpenClaw can show no card, so that an ask amounts to a block. */
  attended: boolean;
  channel?: string;
  chat?: string;
}

export interface Sandbox {
  workspace_access: "none" | "ro" | "rw";
  /** As in OpenClaw's config: `host:container[:ro|rw]`. */
  binds: string[];
}

/** The folders against which a call's paths are resolved. */
export interface Place {
  home: string;
  workspace: string;
  sandbox?: Sandbox;
}

/** Where the guard and its host live. It is the same for every call of a process, so the `start` record holds it. */
export interface Installation {
  /** OpenClaw's state folder. */
  state_dir: string;
  data_folder: string;
  /** Files and folders that the agent must leave alone: the data folder, the plugin's code, OpenClaw's config. */
  protected_paths: string[];
  /** The gateway's and the dashboard's ports. */
  protected_ports: number[];
  /** Chat ids of the owner, from OpenClaw's config, without a channel prefix. */
  owners: string[];
}

/** Who acts, and in which conversation. */
export interface Actor {
  agent: string;
  session: string;
  /** The session that spawned this one, for a subagent. */
  parent_session?: string;
  run_id: string;
  principal: Principal;
}

export type Params = Record<string, unknown>;

export interface Call extends Actor {
  tool: string;
  params: Params;
  call_id: string;
  place: Place;
}

/** Calls that are made here share one shape, so the code that V8 tuned on made-up ones holds for real ones. */
export function callOf(tool: string, params: Params, call_id: string, actor: Actor, place: Place): Call {
  const { agent, session, parent_session, run_id, principal } = actor;
  return { tool, params, call_id, agent, session, parent_session, run_id, principal, place };
}

/** The start of a turn. Only the prompt of an `owner` or `cron` run is the owner's word. */
export interface Run extends Actor {
  prompt: string;
  /** For a relay, the session whose result it carries. */
  source_session?: string;
}
