import { Hono } from "hono";
import { dashboardFiles } from "./http/dashboard-files.ts";
import { described } from "./http/described.ts";
import { answerError, HttpError } from "./http/errors.ts";
import { gate, protectiveHeaders } from "./http/gate.ts";
import { openApiOf } from "./http/openapi.ts";
import type { Routes, Services } from "./services.ts";

const routeFiles = import.meta.glob<Routes>(["./routes/*.ts", "!**/*.test.ts"], { eager: true, import: "default" });

/** The gate, then every file in `routes/`, then the dashboard's files. */
export function createApp(services: Services): Hono {
  const { credentials, options, follower } = services;
  const app = new Hono().use(protectiveHeaders, gate(credentials, options.command));
  // A client reads what it has just written, however soon it asks.
  app.get("/api/*", (_context, next) => {
    follower.refresh();
    return next();
  });
  for (const routes of Object.values(routeFiles)) app.route("/", routes(services));
  return app
    .get("/api/openapi.json", described({ summary: "This document" }), (context) => context.json(openApiOf(app)))
    .route("/", dashboardFiles(options.assets))
    .notFound((context) => answerError(new HttpError(404, "not_found", "There is no such route."), context))
    .onError(answerError);
}
