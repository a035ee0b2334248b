import { randomBytes } from "node:crypto";
import { DatabaseSync } from "node:sqlite";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import type { DataFolder } from "#guard/data-folder.ts";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { keepOnce } from "#journal/keep-once.ts";
import { follow, type Positions } from "#journal/reader.ts";
import { PRODUCT } from "#model/product.ts";
import { summarise } from "./action-view.ts";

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
  close(): Promise<void>;
}

export async function startServer({ folder, port, assets }: ServerOptions): Promise<RunningServer> {
  const token = keepOnce(folder.readToken, () => randomBytes(32).toString("base64url"));
  const policy = assemblePolicy();
  const positions: Positions = {};
  const index = new DatabaseSync(":memory:");
  index.exec("CREATE TABLE actions (seq INTEGER PRIMARY KEY, record TEXT)");

  const app = new Hono();
  app.get("/api/health", (context) => context.json({ ok: true, product: PRODUCT }));
  app.get("/api/actions", bearerAuth({ token }), (context) => {
    for (const { record, bytes } of follow(folder.journal, positions)) {
      if (record?.type === "decision") index.prepare("INSERT INTO actions (record) VALUES (?)").run(bytes.toString());
    }
    const rows = index.prepare("SELECT * FROM actions ORDER BY seq DESC LIMIT 100").all();
    return context.json({
      items: rows.map((row) => summarise(JSON.parse(String(row.record)), Number(row.seq), policy)),
    });
  });
  app.use(serveStatic({ root: assets }));

  return new Promise((resolve) => {
    const server = serve({ fetch: app.fetch, port, hostname: "127.0.0.1" }, (address) =>
      resolve({ port: address.port, close: () => server[Symbol.asyncDispose]() }),
    );
  });
}
