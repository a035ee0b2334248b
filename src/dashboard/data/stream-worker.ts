// One shared worker holds the only event stream, since a browser allows six connections to a host for all its tabs.
import { readEvents, type StreamEvent } from "./event-stream.ts";

export type StreamState = "connecting" | "live" | "lost" | "refused";

export interface StreamMessage {
  state: StreamState;
  /** The token that the state is about. */
  token: string | null;
  events: StreamEvent[];
}

/** The server pings every few seconds, so this much silence is a dead connection. */
const SILENCE_MS = 8000;
const RETRY_MS = 1000;
/** Further behind than this, loading the lists anew is quicker than catching up. */
const MOST_REPLAYED = 2000;

// Named after this script, so that tabs of two builds never hear each other's worker.
const tabs: Pick<BroadcastChannel, "postMessage"> =
  "onconnect" in globalThis ? new BroadcastChannel(location.href) : globalThis;
/** What a tab that joins late must still be told. */
const latest = new Map<string, StreamEvent>();
let state: StreamState = "connecting";
let token: string | null = null;
let position: string | undefined;
let following: AbortController | undefined;

function tell(next: StreamState, events: StreamEvent[] = []): void {
  state = next;
  tabs.postMessage({ state, token, events } satisfies StreamMessage);
}

async function readOnce(replaced: AbortSignal): Promise<StreamState> {
  const silence = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => silence.abort(), SILENCE_MS);
  let watchdog = watch();
  try {
    const response = await fetch(`/api/events?max_replay=${MOST_REPLAYED}`, {
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...(position && { "last-event-id": position }) },
      signal: AbortSignal.any([replaced, silence.signal]),
      cache: "no-store",
    });
    if (response.status === 401) return "refused";
    if (!response.ok || !response.body) return "lost";
    // With no position to resume from, whatever the tabs have loaded may be behind.
    if (!position) tell("live", [{ name: "reset", data: {} }]);
    for await (const events of readEvents(response.body)) {
      clearTimeout(watchdog);
      watchdog = watch();
      for (const event of events) {
        if (event.name === "status") latest.set(event.name, event);
        if (event.name === "reset") position = undefined;
        position = event.id ?? position;
      }
      tell("live", events);
    }
  } catch {
    // However the stream broke, the answer is to connect again.
  } finally {
    clearTimeout(watchdog);
  }
  return "lost";
}

async function follow(replaced: AbortSignal): Promise<void> {
  while (!replaced.aborted) {
    const ending = await readOnce(replaced);
    if (replaced.aborted) return;
    latest.clear();
    tell(ending);
    if (ending === "refused") return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** A tab sends its token when it joins, and whenever that changes. */
function onToken({ data: offered }: MessageEvent<string | null>): void {
  if (!following || offered !== token || state === "refused") {
    following?.abort();
    following = new AbortController();
    token = offered;
    state = "connecting";
    latest.clear();
    void follow(following.signal);
  }
  tell(state, [...latest.values()]);
}

addEventListener("message", onToken);
addEventListener("connect", (connection) => {
  for (const port of (connection as MessageEvent).ports) port.onmessage = onToken;
});
