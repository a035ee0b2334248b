import { batch, signal } from "@preact/signals";
import type { ActionSummary } from "#model/action.ts";
import type { Events, GuardStatus, Health } from "#model/api.ts";
import { getJson } from "./http.ts";
import { dropToken, token } from "./session.ts";
import type { StreamMessage, StreamState } from "./stream-worker.ts";
import workerUrl from "./stream-worker.ts?sharedworker&url";

export const connection = signal<StreamState>("connecting");
export const health = signal<Health | undefined>(undefined);
export const status = signal<GuardStatus | undefined>(undefined);

const REJOIN_MS = 2000;

type Listener = (data: never, id: number) => void;
const listeners = new Map<string, Set<Listener>>();

export const ACTION_EVENTS = ["action.created", "action.resolved", "action.updated", "action.timeout"] as const;

/** Calls `listener` for each event of that name until the returned function is called. */
export function onEvent<N extends keyof Events>(name: N, listener: (data: Events[N], id: number) => void): () => void;
export function onEvent<T = unknown>(name: string, listener: (data: T, id: number) => void): () => void;
export function onEvent(name: string, listener: Listener): () => void {
  const named = listeners.get(name) ?? new Set();
  listeners.set(name, named.add(listener));
  return () => void named.delete(listener);
}

/** One listener for several events. */
export function onEvents<T>(names: readonly string[], listener: (data: T, id: number) => void): () => void {
  const stops = names.map((name) => onEvent(name, listener));
  return () => {
    for (const stop of stops) stop();
  };
}

export function onAction(listener: (action: ActionSummary, id: number) => void): () => void {
  return onEvents(ACTION_EVENTS, listener);
}

function receive({ state, token: used, events }: StreamMessage): void {
  if (state === "refused") dropToken(used);
  if (state === "live" && connection.peek() === "lost") {
    void loadHealth();
    events.unshift({ name: "reconnected", data: {} });
  }
  connection.value = state;
  for (const { name, data, id } of events) {
    for (const listener of listeners.get(name) ?? []) listener(data as never, Number(id));
  }
}

async function loadHealth(): Promise<void> {
  health.value = await getJson<Health>("/api/health").catch(() => health.peek());
}

export function connect(): void {
  void loadHealth();
  onEvent("status", (pushed) => {
    status.value = pushed;
  });
  const url = new URL(workerUrl, location.href).href;
  new BroadcastChannel(url).onmessage = ({ data }): void => batch(() => receive(data));
  joinWorker(url);
}

function joinWorker(url: string): void {
  const worker = new SharedWorker(url, { type: "module" });
  const leave = token.subscribe((current) => worker.port.postMessage(current));
  // Its script cannot be loaded while the server is down.
  worker.onerror = (): void => {
    leave();
    connection.value = "lost";
    setTimeout(() => joinWorker(url), REJOIN_MS);
  };
}
