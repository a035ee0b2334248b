import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { API_LIMITS } from "#model/api.ts";
import type { Credentials } from "#server/sign-in.ts";
import { HttpError } from "./errors.ts";

/** Who may call a path: anyone on this machine, a holder of the read token or a sign-in, or one of the hook token. */
export type Audience = "public" | "read" | "hook";

export const HOOK_HEADER = "x-openclaw-guard-token";

/** Any port, so that an ssh tunnel works. The name is what DNS rebinding cannot fake. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

const HEADERS = Object.entries({
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "worker-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
});

export function audienceOf(path: string): Audience {
  if (path.startsWith("/api/hook/")) return "hook";
  if (path === "/api/health" || path === "/api/sign-in") return "public";
  return path.startsWith("/api/") || path === "/metrics" ? "read" : "public";
}

export function bearerOf(context: Context): string {
  return /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1] ?? "";
}

/** Sets the headers of every answer. A route may replace them. */
export const protectiveHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  const { headers } = context.res;
  for (const [name, value] of HEADERS) if (!headers.has(name)) headers.set(name, value);
};

/** What every request passes before a route sees it: Host, Origin, credential, rate and size. */
export function gate(credentials: Credentials, command: string): MiddlewareHandler {
  const admit = rateLimiter();
  const limitBody = sizeLimiter(API_LIMITS.bodyBytes);
  const limitHookBody = sizeLimiter(API_LIMITS.hookBodyBytes);

  return (context, next) => {
    checkSite(context);
    const audience = audienceOf(context.req.path);
    if (audience === "hook" && !credentials.mayHook(context.req.header(HOOK_HEADER) ?? "")) {
      throw new HttpError(401, "hook_unauthorized", `Send the data folder's hook-token in the header ${HOOK_HEADER}.`);
    }
    if (audience === "read" && !credentials.mayRead(bearerOf(context))) {
      context.header("www-authenticate", "Bearer");
      throw new HttpError(401, "unauthorized", `Run "${command} open" to sign in, or send the read-token as Bearer.`);
    }
    if (!admit(audience)) {
      context.header("retry-after", "1");
      throw new HttpError(429, "rate_limited", `The limit is ${API_LIMITS.requestsPerSecond} requests a second.`);
    }
    if (context.req.method === "GET") return next();
    return (audience === "hook" ? limitHookBody : limitBody)(context, next);
  };
}

function checkSite({ req }: Context): void {
  const host = req.header("host") ?? "";
  if (!LOOPBACK_HOST.test(host)) throw new HttpError(403, "host_refused", "Reach this server as localhost.");
  const origin = req.header("origin");
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new HttpError(403, "origin_refused", "Pages of other origins may not call this server.");
  }
}

/** Counts each audience apart, so that callers without a token cannot crowd out the hooks or the dashboard. */
function rateLimiter(): (audience: Audience) => boolean {
  let second = 0;
  let counts = { public: 0, read: 0, hook: 0 };
  return (audience) => {
    const now = Math.floor(performance.now() / 1000);
    if (now !== second) [second, counts] = [now, { public: 0, read: 0, hook: 0 }];
    return ++counts[audience] <= API_LIMITS.requestsPerSecond;
  };
}

function sizeLimiter(maxSize: number): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError: () => {
      throw new HttpError(413, "body_too_large", `The limit on a body is ${maxSize} bytes.`);
    },
  });
}
