import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { DataFolder } from "#guard/data-folder.ts";
import { UserError } from "#model/user-error.ts";
import { createApp } from "./app.ts";
import { listenOnLoopback } from "./http/listen.ts";
import { type Services, startServices } from "./services.ts";

export interface ServerOptions {
  folder: DataFolder;
  /** 0 picks a free one. */
  port: number;
  /** The built dashboard. */
  assets: string;
  /** How to call this installation's command line. */
  command: string;
  /** The OpenClaw config that scans read; OpenClaw's own when absent. */
  configFile?: string;
  /** Labels every page, and asks for no sign-in. */
  demo?: boolean;
}

export interface RunningServer {
  port: number;
  services: Services;
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  // The port comes first, so that a second `run` fails before it touches the data folder.
  const ready = Promise.withResolvers<RequestListener>();
  const listener = await listenOnLoopback(options.port, async (request, response) =>
    (await ready.promise)(request, response),
  );
  const closing = new AbortController();
  const close = async (): Promise<void> => {
    await listener.close();
    closing.abort();
  };

  try {
    const services = startServices({ ...options, port: listener.port }, closing.signal);
    ready.resolve(getRequestListener(createApp(services).fetch));
    return { port: listener.port, services, close };
  } catch (error) {
    await close();
    const { syscall, code, errstr } = error as NodeJS.ErrnoException & { errstr?: string };
    // Only the system's and SQLite's refusals are the user's to mend.
    if (!syscall && !errstr) throw error;
    throw new UserError(
      `The data folder ${options.folder.root} cannot be used (${errstr ?? code}): make it writable, or set OPENCLAW_GUARD_HOME.`,
    );
  }
}
