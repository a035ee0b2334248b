import type { Actor } from "#model/call.ts";
import { LIMITS } from "#model/limits.ts";
import type { Effect } from "#model/trace.ts";
import { dropWhere, renew } from "./bounded.ts";
import type { Overflow } from "./overflow.ts";
import { isWithin, upwardFrom } from "./paths.ts";

/** How long the user's words, and an exposure, count. */
export const CONVERSATION_MS = 86_400_000;

const MOST_CONVERSATIONS = 500;
const MOST_SUBAGENTS = 2000;
const MOST_TURNS = 100;
const MOST_SIGHTINGS = 16;
const MOST_OWN = 256;

export interface Turn {
  words: string;
  tasks: string[];
  at: number;
}

/** The addresses that one untrusted result named, as keyed fingerprints. */
export interface Sighting {
  action_id: string;
  from: string;
  op: string;
  addresses: string[];
}

/** What a session and its subagents have been told, have read and have made. */
export interface Conversation {
  /** The agent that began it; a subagent may run as another. */
  agent: string;
  at: number;
  /** The owner's own turns, oldest first. */
  turns: Turn[];
  tasks: Set<string>;
  /** When it last took in content from outside, and private data. */
  exposed_at?: number;
  private_at?: number;
  /** It has searched the web, so going from site to site is its work. */
  searched?: true;
  sightings: Sighting[];
  /** Files and folders that the agent made. */
  own: Set<string>;
}

export interface SavedConversations {
  conversations: [string, Omit<Conversation, "tasks" | "own"> & { own: string[] }][];
  roots: [string, string][];
}

/** A subagent works within the conversation of the session that spawned it, so each inherits what the other learns. */
export class Conversations {
  #conversations = new Map<string, Conversation>();
  #roots = new Map<string, string>();
  readonly #overflow: Overflow;

  constructor(overflow: Overflow) {
    this.#overflow = overflow;
  }

  keyOf({ session, parent_session, agent }: Pick<Actor, "session" | "parent_session" | "agent">): string {
    const nearest = parent_session ?? session;
    return this.#roots.get(nearest) ?? (nearest || `agent:${agent}`);
  }

  get(key: string): Conversation | undefined {
    return this.#conversations.get(key);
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
      own: new Set(),
    };
    conversation.at = Math.max(conversation.at, at);
    const evicted = renew(this.#conversations, key, conversation, MOST_CONVERSATIONS);
    if (evicted?.[1].exposed_at !== undefined) this.#overflow.add(`exposed ${evicted[0]}`, at);
    return conversation;
  }

  sweep(now: number): void {
    const oldest = now - CONVERSATION_MS;
    dropWhere(this.#conversations, ({ at }) => at <= oldest);
    for (const conversation of this.#conversations.values()) {
      const { turns, exposed_at = now, private_at = now } = conversation;
      if (exposed_at <= oldest) Object.assign(conversation, { exposed_at: undefined, sightings: [] });
      if (private_at <= oldest) conversation.private_at = undefined;
      if (turns[0] && turns[0].at <= oldest)
        keepTurns(
          conversation,
          turns.filter(({ at }) => at > oldest),
        );
    }
  }

  save(): SavedConversations {
    return {
      conversations: [...this.#conversations].map(([key, { tasks: _, own, ...rest }]) => [
        key,
        { ...rest, own: [...own] },
      ]),
      roots: [...this.#roots],
    };
  }

  restore({ conversations, roots }: SavedConversations): void {
    this.#roots = new Map(roots);
    this.#conversations = new Map(
      conversations.map(([key, saved]) => [key, { ...saved, own: new Set(saved.own), tasks: tasksOf(saved.turns) }]),
    );
  }
}

/** Words that there is no room for vouch for nothing, which only makes the guard ask. */
export function addTurn(conversation: Conversation, turn: Turn): void {
  const turns = [...conversation.turns.filter(({ words }) => words !== turn.words), turn].slice(-MOST_TURNS);
  let length = turns.reduce((sum, { words }) => sum + words.length, 0);
  while (length > LIMITS.recordedString && turns.length > 1) length -= turns.shift()?.words.length ?? 0;
  keepTurns(conversation, turns);
}

export function addSighting(conversation: Conversation, sighting: Sighting): void {
  conversation.sightings = [...conversation.sightings, sighting].slice(-MOST_SIGHTINGS);
}

export function isOwn(conversation: Conversation | undefined, path: string): boolean {
  return (
    conversation !== undefined && conversation.own.size > 0 && upwardFrom(path).some((at) => conversation.own.has(at))
  );
}

/** Notes what a call made. A place to which it moved someone else's file is not the agent's to destroy. */
export function noteOwn({ own }: Conversation, effects: Effect[]): void {
  const moves = effects.some(({ op, tags }) => op === "file.move" && !tags?.includes("own"));
  for (const { op, target, tags } of effects) {
    if (op !== "file.write" && op !== "file.create") continue;
    if (moves) for (const path of own) isWithin(target, path) && own.delete(path);
    else if (tags?.includes("new")) own.add(target);
  }
  for (const path of own.values().take(Math.max(0, own.size - MOST_OWN))) own.delete(path);
}

function keepTurns(conversation: Conversation, turns: Turn[]): void {
  Object.assign(conversation, { turns, tasks: tasksOf(turns) });
}

function tasksOf(turns: Turn[]): Set<string> {
  return new Set(turns.flatMap(({ tasks }) => tasks));
}
