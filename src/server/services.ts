import type { Hono } from "hono";
import type { DataFolder } from "#guard/data-folder.ts";
import type { LiveGuard } from "#guard/live-guard.ts";
import type { ServerOptions } from "./serve.ts";
import type { Credentials } from "./sign-in.ts";

/** What routes are given. */
export interface Services {
  /** With the port that was really taken. */
  options: ServerOptions;
  folder: DataFolder;
  /** The server's own guard: it answers the HTTP hooks, writes scans to the journal, and holds the policy store. */
  live: LiveGuard;
  credentials: Credentials;
  /** Sends a named event to the readers of `/api/events` who are connected now. It has no id and is not resent. */
  announce(event: string, data: unknown): void;
  /** Aborts when the server closes; timers and watchers end with it. */
  closing: AbortSignal;
}

/** The default export of each file in `routes/`. Paths are written whole, as `/api/…`. */
export type Routes = (services: Services) => Hono;
