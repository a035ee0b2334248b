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
    const known = health.peek()?.policy_fingerprint;
    if (known && known !== pushed.policy_fingerprint) void loadHealth();
  });
  joinStream();
}

function onMessage({ data }: MessageEvent<StreamMessage>): void {
  batch(() => receive(data));
}

/** Joins the worker that all tabs share. Where the browser refuses that, this tab runs the same script alone. */
function joinStream(shared = true): void {
  const url = new URL(workerUrl, location.href).href;
  let leave = (): void => {};
  const giveUp = (): void => {
    leave();
    if (shared) joinStream(false);
    else {
      // Not even the script can be loaded, so the server is down.
      connection.value = "lost";
      setTimeout(joinStream, REJOIN_MS);
    }
  };
  try {
    const worker = shared ? new SharedWorker(url, { type: "module" }) : new Worker(url, { type: "module" });
    const [inbox, outbox] = "port" in worker ? [new BroadcastChannel(url), worker.port] : [worker, worker];
    const unsubscribe = token.subscribe((current) => outbox.postMessage(current));
    inbox.onmessage = onMessage;
    worker.onerror = giveUp;
    leave = (): void => {
      unsubscribe();
      inbox.onmessage = null;
    };
  } catch {
    giveUp();
  }
}
