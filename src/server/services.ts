import type { Hono } from "hono";
import type { DataFolder } from "#guard/data-folder.ts";
import type { LiveGuard } from "#guard/live-guard.ts";
import type { ServerOptions } from "./serve.ts";

/** What routes are given. */
export interface Services {
  options: ServerOptions;
  folder: DataFolder;
  /** The server's own guard: it answers the HTTP hooks, writes scans to the journal, and holds the policy store. */
  live: LiveGuard;
  /** Aborts when the server closes; timers and watchers end with it. */
  closing: AbortSignal;
}

/** The default export of each file in `routes/`. */
export type Routes = (services: Services) => Hono;
