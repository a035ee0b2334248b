import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type { Hono } from "hono";
import type { GenericSchema } from "valibot";
import { PRODUCT, VERSION } from "#model/product.ts";
import { type Description, descriptionOf } from "./described.ts";
import { audienceOf, HOOK_HEADER } from "./gate.ts";

const PATH_PARAMETER = /:(\w+)(?:\{[^}]*\})?/g;
const TEXT = { type: "string" };

/** The OpenAPI document of every route that is `described`, from the schemas that validate it. */
export function openApiOf({ routes }: Pick<Hono, "routes">): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const { method, path, handler } of routes) {
    const description = descriptionOf(handler);
    const template = path.replace(PATH_PARAMETER, "{$1}");
    if (description) paths[template] = { ...paths[template], [method.toLowerCase()]: operation(path, description) };
  }
  return {
    openapi: "3.1.0",
    info: { title: PRODUCT, version: VERSION },
    paths,
    components: {
      securitySchemes: {
        read: { type: "http", scheme: "bearer", description: "The data folder's read-token" },
        hook: { type: "apiKey", in: "header", name: HOOK_HEADER, description: "The data folder's hook-token" },
      },
      schemas: {
        Error: {
          type: "object",
          properties: { error: TEXT, error_code: TEXT, detail: TEXT },
          required: ["error", "error_code", "detail"],
        },
      },
    },
  };
}

function operation(path: string, description: Description): object {
  const { summary, query, body, answer, produces = ["application/json"] } = description;
  const audience = audienceOf(path);
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  return {
    summary,
    security: audience === "public" ? [] : [{ [audience]: [] }],
    parameters: [
      ...path.matchAll(PATH_PARAMETER).map(([, name]) => ({ name, in: "path", required: true, schema: TEXT })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody: body && { required: true, content: { "application/json": { schema: jsonSchemaOf(body) } } },
    responses: {
      200: {
        description: "Success",
        content: Object.fromEntries(produces.map((type) => [type, { schema: answer && jsonSchemaOf(answer) }])),
      },
      default: {
        description: "A refusal",
        content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } },
      },
    },
  };
}

/** Checks that JSON Schema cannot state are left out of the document, and still run. */
function jsonSchemaOf(schema: GenericSchema): JsonSchema {
  const { $schema: _dialect, ...rest } = toJsonSchema(schema, {
    target: "draft-2020-12",
    typeMode: "input",
    errorMode: "ignore",
  });
  return rest;
}
