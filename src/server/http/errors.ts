import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ApiError } from "#model/api.ts";
import { UserError } from "#model/user-error.ts";
import { IndexGone } from "#server/index/database.ts";

/** A refusal that a route throws. It is answered as `{error, error_code, detail}`. */
export class HttpError extends Error {
  override name = "HttpError";
  readonly status: ContentfulStatusCode;
  readonly code: string;

  constructor(status: ContentfulStatusCode, code: string, detail: string) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

export function answerError(error: Error, context: Context): Response {
  const { status, code, message } = asHttpError(error);
  return context.json<ApiError>({ error: code, error_code: code, detail: message }, status);
}

function asHttpError(error: Error): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof IndexGone) return new HttpError(503, "index_rebuilding", error.message);
  if (error.name === "AbortError") return new HttpError(400, "request_closed", "The caller left.");
  if (error instanceof UserError) return new HttpError(422, "cannot_proceed", error.message);
  console.error(error);
  return new HttpError(500, "internal_error", "The server failed on this request; its terminal says why.");
}
