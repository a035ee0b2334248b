import type { Actor, Principal, PrincipalKind, Role, Run } from "#model/call.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { HookContext, InputProvenance, Requester } from "./host.ts";

const REMEMBERED = 10_000;

/** What the host tells of the message that starts a turn. */
export interface Opening extends Requester {
  prompt: string;
  provenance?: InputProvenance | undefined;
}

/** Works out who is behind each call. Tool hooks say little of that, so it remembers how each turn began. */
export class Turns {
  readonly #byRun = new RecentMap<string, Principal>(REMEMBERED);
  readonly #bySession = new RecentMap<string, Principal>(REMEMBERED);
  readonly #spawns = new RecentMap<string, { session: string; principal: Principal | undefined }>(REMEMBERED);

  open(opening: Opening, context: HookContext): Run {
    const principal = this.#identify(opening, opening.provenance, context);
    if (context.runId) this.#byRun.set(context.runId, principal);
    if (context.sessionKey) this.#bySession.set(context.sessionKey, principal);
    return {
      ...this.#actor(principal, context),
      prompt: opening.prompt,
      source_session: opening.provenance?.sourceSessionKey,
    };
  }

  spawned(child: string, parent: string): void {
    this.#spawns.set(child, { session: parent, principal: this.#bySession.get(parent) });
  }

  actorOf(context: HookContext): Actor {
    const { runId = "", sessionKey = "", requester } = context;
    let principal = this.#byRun.get(runId);
    if (!principal || principal.role === "unknown") {
      // Without conversation access the turn is known only by its session, and its sender only by the call.
      const opened = this.#bySession.get(sessionKey);
      const isSenders = requester?.senderId !== undefined || (requester?.senderIsOwner ?? false);
      principal =
        opened && runId && !isSenders && opened.role !== "unknown"
          ? opened
          : this.#identify(requester ?? {}, undefined, context);
      if (runId) this.#byRun.set(runId, principal);
    }
    return this.#actor(principal, context);
  }

  #actor(principal: Principal, { agentId = "main", sessionKey = "", runId = "" }: HookContext): Actor {
    return {
      agent: agentId,
      session: sessionKey,
      parent_session: this.#spawns.get(sessionKey)?.session,
      run_id: runId,
      principal,
    };
  }

  #identify(sender: Requester, provenance: InputProvenance | undefined, context: HookContext): Principal {
    const { sessionKey = "", trigger } = context;
    const channel = sender.channel ?? context.channel;
    const chat = context.chatId ?? context.channelId;
    const root = (kind: PrincipalKind, role: Role, id: string, attended: boolean): Principal => ({
      id,
      kind,
      role,
      lineage: [kind],
      attended,
      channel,
      chat,
    });
    const heir = (kind: PrincipalKind, ancestor: Principal | undefined, attended: boolean): Principal => {
      const { id, role, lineage } = ancestor ?? root("unknown", "unknown", "unknown", false);
      // Turn after turn may descend from one another; the lineage names each kind once.
      return { id, kind, role, lineage: [...new Set([...lineage, kind])], attended, channel, chat };
    };

    if (sessionKey.includes(":subagent:")) return heir("subagent", this.#spawns.get(sessionKey)?.principal, false);
    if (provenance?.kind === "inter_session")
      return heir("relay", this.#bySession.get(provenance.sourceSessionKey ?? ""), true);
    if (provenance?.kind === "internal_system" && provenance.sourceTool === "exec") {
      return heir("heartbeat", this.#bySession.get(sessionKey), false);
    }
    if (trigger === "heartbeat") return root("heartbeat", "owner", "owner", false);
    // A webhook's run is scheduled like a cron job, but its text comes from outside.
    if (sessionKey.includes(":hook:")) return root("unknown", "unknown", "unknown", false);
    if (trigger === "cron" || sessionKey.includes(":cron:")) return root("cron", "owner", "owner", false);
    if (sender.senderIsOwner) return root("owner", "owner", "owner", channel !== undefined);
    if (sender.senderId !== undefined) return root("guest", "guest", `${channel ?? "chat"}:${sender.senderId}`, true);
    return root("unknown", "unknown", "unknown", true);
  }
}
