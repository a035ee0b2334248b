import { EventEmitter } from "node:events";
import type { Hono } from "hono";
import type { DataFolder } from "#guard/data-folder.ts";
import { describeInstallation } from "#guard/installation.ts";
import { LiveGuard } from "#guard/live-guard.ts";
import { Verifier } from "#journal/verifier.ts";
import type { Installation } from "#model/call.ts";
import { hostConfigOf } from "#openclaw/config/host-config.ts";
import type { Config } from "#openclaw/config/read.ts";
import { IndexFollower } from "./index/follower.ts";
import { JournalIndex } from "./index/journal-index.ts";
import type { ServerOptions } from "./serve.ts";
import { Credentials } from "./sign-in.ts";
import { Monitor } from "./status/monitor.ts";
import { ActionViews } from "./views/actions.ts";
import { servedConfig, watchConfig } from "./watched-config.ts";

/** The server's one timer: it polls the journal behind the watchers, and reads the heartbeats. */
const TICK_MS = 1000;

/** What routes are given. */
export interface Services {
  /** With the port that was really taken. */
  options: ServerOptions;
  folder: DataFolder;
  /** The server's own guard: it answers the HTTP hooks, writes scans to the journal, and holds the policy store. */
  live: LiveGuard;
  credentials: Credentials;
  index: JournalIndex;
  follower: IndexFollower;
  actions: ActionViews;
  verifier: Verifier;
  monitor: Monitor;
  notices: EventEmitter<{ notice: [event: string, data: unknown] }>;
  /** Sends a named event to the readers of `/api/events`. It has no id, and a slow reader gets only the latest. */
  announce(event: string, data: unknown): void;
  /** Aborts when the server closes; timers and watchers end with it. */
  closing: AbortSignal;
}

/** The default export of each file in `routes/`. Paths are written whole, as `/api/…`. */
export type Routes = (services: Services) => Hono;

export function startServices(options: ServerOptions, closing: AbortSignal): Services {
  const { folder } = options;
  const credentials = new Credentials(folder, options.demo);
  const index = new JournalIndex(folder);
  const follower = new IndexFollower(index);
  const verifier = new Verifier(folder.journal);
  const installationOf = (config: Config): Installation =>
    describeInstallation(folder, hostConfigOf(config), undefined, options.port);
  const live = new LiveGuard(folder, "server", installationOf(servedConfig({ options })));
  // A config that is half edited leaves the last good one in force, as it does in the gateway.
  watchConfig({ options, closing }, (config) => config.problem || live.describe(installationOf(config)));
  const monitor = new Monitor({ options, live, index, follower, verifier });
  const notices: Services["notices"] = new EventEmitter();
  notices.setMaxListeners(0);
  const announce = (event: string, data: unknown): void => void notices.emit("notice", event, data);

  monitor.on("changed", (status) => announce("status", status));
  follower.on("lost", (loss) => {
    if (loss === "journal") credentials.restore();
    // Only the verifier can tell a prune from tampering.
    if (loss === "lines") verifier.check(closing).catch(() => {});
  });
  const tick = (): void => {
    follower.poll();
    monitor.tick();
  };
  const timer = setInterval(tick, TICK_MS);
  closing.addEventListener("abort", () => {
    clearInterval(timer);
    follower.close();
    index[Symbol.dispose]();
    live.stop("server closed");
  });
  live.start();
  tick();

  const actions = new ActionViews(index, live.store);
  return {
    options,
    folder,
    live,
    credentials,
    index,
    follower,
    actions,
    verifier,
    monitor,
    notices,
    announce,
    closing,
  };
}
