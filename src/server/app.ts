import { Hono } from "hono";
import { dashboardFiles } from "./http/dashboard-files.ts";
import { answerError, HttpError } from "./http/errors.ts";
import { gate, protectiveHeaders } from "./http/gate.ts";
import type { Routes, Services } from "./services.ts";

const routeFiles = import.meta.glob<Routes>(["./routes/*.ts", "!**/*.test.ts"], { eager: true, import: "default" });

/** The gate, then every file in `routes/`, then the dashboard's files. */
export function createApp(services: Services): Hono {
  const { credentials, options } = services;
  const app = new Hono().use(protectiveHeaders, gate(credentials, options.command));
  for (const routes of Object.values(routeFiles)) app.route("/", routes(services));
  return app
    .route("/", dashboardFiles(options.assets))
    .notFound((context) => answerError(new HttpError(404, "not_found", "There is no such route."), context))
    .onError(answerError);
}
