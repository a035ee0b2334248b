import { serveStatic } from "@hono/node-server/serve-static";
import { type Context, Hono } from "hono";

/** Vite names every file in here by its content. */
const HASHED = "/assets/";

/** The built dashboard. Any other address is one of its pages, and gets `index.html`. */
export function dashboardFiles(root: string): Hono {
  const onFound = (_file: string, context: Context): void =>
    context.header(
      "cache-control",
      context.req.path.startsWith(HASHED) ? "public, max-age=31536000, immutable" : "no-cache",
    );
  const page = serveStatic({ root, path: "index.html", onFound });
  return new Hono().get("*", serveStatic({ root, onFound }), (context, next) =>
    context.req.path.startsWith(HASHED) || context.req.path.startsWith("/api/") ? next() : page(context, next),
  );
}
