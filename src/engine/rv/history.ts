import { Grants } from "#engine/pmkb/grants.ts";
import { tasksAskedBy } from "#engine/pmkb/tasks.ts";
import type { Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Actor } from "#model/call.ts";
import type { Finding } from "#model/decision.ts";
import type { RvStatus } from "#model/monitors.ts";
import type { Entry } from "#model/record.ts";
import type { Trace } from "#model/trace.ts";

interface Conversation {
  tasks: Set<string>;
  exposed: boolean;
}

/** What the engine remembers. It is a fold over journal records, so it can always be rebuilt. */
export class History {
  readonly grants = new Grants();
  readonly #conversations = new Map<string, Conversation>();

  apply(entry: Entry, policy: Policy): void {
    this.grants.apply(entry);
    if (entry.type === "run" && ["owner", "cron"].includes(entry.body.principal.kind)) {
      for (const task of tasksAskedBy(entry.body.prompt, policy)) this.#conversationOf(entry.body).tasks.add(task);
    }
    if (entry.type === "decision" && policy.knowledge.tools[entry.body.call.tool]?.result === "untrusted") {
      this.#conversationOf(entry.body.call).exposed = true;
    }
  }

  /** The chains that the call would complete. */
  check(_trace: Trace, _scene: Scene): Finding[] {
    return [];
  }

  status(_policy: Policy, _now: number): RvStatus {
    return { monitors: [], windows: [], tainted: [] };
  }

  tasksOf(actor: Actor): ReadonlySet<string> {
    return this.#conversationOf(actor).tasks;
  }

  isExposed(actor: Actor): boolean {
    return this.#conversationOf(actor).exposed;
  }

  #conversationOf({ session }: Actor): Conversation {
    return this.#conversations.getOrInsertComputed(session, () => ({ tasks: new Set(), exposed: false }));
  }
}
