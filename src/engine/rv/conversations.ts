import type { Actor } from "#model/call.ts";
import { dropWhere, renew } from "./bounded.ts";
import { CONVERSATION_MS, type Conversation, expire, tasksOf } from "./conversation.ts";
import { keyJoiner } from "./keys.ts";
import type { Overflow } from "./overflow.ts";

const MOST_CONVERSATIONS = 500;
const MOST_SUBAGENTS = 2000;

const holderKey = keyJoiner();

export interface SavedConversations {
  conversations: [string, Omit<Conversation, "tasks">][];
  roots: [subagent: string, root: string][];
}

/** A subagent works within the conversation of the session that spawned it, so each inherits what the other learns. */
export class Conversations {
  #conversations = new Map<string, Conversation>();
  #roots = new Map<string, string>();
  #newest: Conversation | undefined;
  readonly #overflow: Overflow;

  constructor(overflow: Overflow) {
    this.#overflow = overflow;
  }

  keyOf({ session, parent_session, agent }: Pick<Actor, "session" | "parent_session" | "agent">): string {
    const nearest = parent_session ?? session;
    return this.#roots.get(nearest) ?? (nearest || `agent:${agent}`);
  }

  /** The person and agent whose data it is. Files outlive lineages: what a session staged, a scheduled job can send. */
  holderOf(actor: Actor): string {
    return holderKey(actor.principal.id, (actor.parent_session && this.get(actor)?.agent) || actor.agent);
  }

  get(actor: Actor): Conversation | undefined {
    return this.#conversations.get(this.keyOf(actor));
  }

  isExposed(key: string): boolean {
    const conversation = this.#conversations.get(key);
    return conversation ? conversation.exposed_at !== undefined : this.#overflow.has(`exposed ${key}`);
  }

  /** The actor's conversation, begun if need be, and now the most recent. */
  open(actor: Actor, at: number): Conversation {
    const key = this.keyOf(actor);
    if (actor.parent_session) renew(this.#roots, actor.session, key, MOST_SUBAGENTS);
    const conversation = this.#conversations.get(key) ?? {
      agent: actor.agent,
      at,
      turns: [],
      tasks: new Set(),
      exposed_at: this.isExposed(key) ? at : undefined,
      sightings: [],
    };
    conversation.at = Math.max(conversation.at, at);
    if (conversation === this.#newest) return conversation;
    this.#newest = conversation;
    const evicted = renew(this.#conversations, key, conversation, MOST_CONVERSATIONS);
    if (evicted?.[1].exposed_at !== undefined) this.#overflow.add(`exposed ${evicted[0]}`, at);
    return conversation;
  }

  sweep(now: number): void {
    dropWhere(this.#conversations, ({ at }) => at + CONVERSATION_MS <= now);
    for (const conversation of this.#conversations.values()) expire(conversation, now - CONVERSATION_MS);
  }

  save(): SavedConversations {
    return {
      conversations: [...this.#conversations].map(([key, { tasks: _, ...rest }]) => [key, rest]),
      roots: [...this.#roots],
    };
  }

  restore({ conversations, roots }: SavedConversations): void {
    this.#roots = new Map(roots);
    this.#conversations = new Map(
      conversations.map(([key, saved]) => [key, { ...saved, tasks: tasksOf(saved.turns) }]),
    );
  }
}
