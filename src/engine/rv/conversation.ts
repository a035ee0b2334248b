import { LIMITS } from "#model/limits.ts";
import type { Effect } from "#model/trace.ts";
import { hasTag } from "./tags.ts";

/** How long the user's words, and an exposure, count. */
export const CONVERSATION_MS = 86_400_000;

const MOST_TURNS = 100;
const MOST_SIGHTINGS = 16;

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

/** What a session and its subagents have been told and have read. */
export interface Conversation {
  /** The agent that began it; a subagent may run as another. */
  agent: string;
  at: number;
  /** The owner's own turns, oldest first. */
  turns: Turn[];
  tasks: Set<string>;
  /** When it last took in content from outside, read private data, and searched the web. */
  exposed_at?: number;
  private_at?: number;
  searched_at?: number;
  sightings: Sighting[];
}

/** Words that there is no room for vouch for nothing, which only makes the guard ask. */
export function addTurn(conversation: Conversation, turn: Turn): void {
  const turns = [...conversation.turns.filter(({ words }) => words !== turn.words), turn].slice(-MOST_TURNS);
  let length = turns.reduce((sum, { words }) => sum + words.length, 0);
  while (length > LIMITS.recordedString && turns.length > 1) length -= turns.shift()?.words.length ?? 0;
  Object.assign(conversation, { turns, tasks: tasksOf(turns) });
}

export function tasksOf(turns: Turn[]): Set<string> {
  return new Set(turns.flatMap(({ tasks }) => tasks));
}

export function addSighting(conversation: Conversation, sighting: Sighting): void {
  conversation.sightings = [...conversation.sightings, sighting].slice(-MOST_SIGHTINGS);
}

/** Notes what a call that ran took in. */
export function noteEffects(conversation: Conversation, effects: Effect[], at: number): void {
  for (const effect of effects) {
    if (hasTag(effect, "untrusted")) conversation.exposed_at = at;
    if (effect.data === "sensitive") conversation.private_at = at;
    if (effect.op === "net.search") conversation.searched_at = at;
  }
}

/** Lets go of what is no newer than `oldest`. */
export function expire(conversation: Conversation, oldest: number): void {
  for (const key of ["exposed_at", "private_at", "searched_at"] as const) {
    if ((conversation[key] ?? Number.POSITIVE_INFINITY) <= oldest) conversation[key] = undefined;
  }
  if (conversation.exposed_at === undefined) conversation.sightings = [];
  if (conversation.turns.every(({ at }) => at > oldest)) return;
  const turns = conversation.turns.filter(({ at }) => at > oldest);
  Object.assign(conversation, { turns, tasks: tasksOf(turns) });
}
