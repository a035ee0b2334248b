import type { Context, Env, MiddlewareHandler } from "hono";
import * as v from "valibot";
import { HttpError } from "./errors.ts";

export interface Description<Query = unknown, Body = unknown> {
  summary: string;
  /** An object schema. Every value arrives as a string, and an empty one counts as absent. */
  query?: v.GenericSchema<unknown, Query>;
  /** The JSON body. */
  body?: v.GenericSchema<unknown, Body>;
  /** The JSON of a good answer. It is documented, not checked: the handler takes its type from the same schema. */
  answer?: v.GenericSchema;
  /** The media types of a good answer, where it is not JSON. */
  produces?: string[];
}

const descriptions = new WeakMap<object, Description>();

/**
 * Validates a route's input, and puts the route into the OpenAPI document with the same schemas.
 * The handler reads `context.req.valid("query")` and `context.req.valid("json")`.
 */
export function described<Query extends object, Body extends object>(
  description: Description<Query, Body>,
): MiddlewareHandler<Env, string, { out: { query: Query; json: Body } }> {
  const { query, body } = description;
  const validate: MiddlewareHandler = async (context, next) => {
    if (query) context.req.addValidatedData("query", parse(query, queryOf(context)));
    if (body) context.req.addValidatedData("json", parse(body, await jsonOf(context)));
    await next();
  };
  descriptions.set(validate, description);
  return validate;
}

export function descriptionOf(handler: object): Description | undefined {
  return descriptions.get(handler);
}

/** A whole number in a query string. */
export const QueryInteger = v.pipe(v.string(), v.regex(/^\d{1,16}$/, "Expected a whole number"), v.toNumber());

function queryOf(context: Context): object {
  return Object.fromEntries(Object.entries(context.req.query()).filter(([, value]) => value !== ""));
}

async function jsonOf(context: Context): Promise<unknown> {
  try {
    return await context.req.json();
  } catch {
    throw new HttpError(400, "invalid_json", "The body is not JSON.");
  }
}

function parse<T>(schema: v.GenericSchema<unknown, T>, input: unknown): T {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new HttpError(400, "invalid_request", `${v.getDotPath(issue) ?? "body"}: ${issue.message}`.slice(0, 300));
}
