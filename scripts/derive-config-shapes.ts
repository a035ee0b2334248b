// Rewrites the table of valid config keys from the installed OpenClaw: node scripts/derive-config-shapes.ts
import { writeFileSync } from "node:fs";
import type { Shape } from "#openclaw/config/shape.ts";
import { findOpenClaw, runOpenClaw } from "#openclaw/find.ts";

interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema | Schema[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}

const numbers = new Map<string, number>([["{}", 0]]);

/** Equal shapes share one number, which shrinks the schema's 2 MB to a small table. */
function numberOf(schema: Schema): number {
  return numbers.getOrInsert(JSON.stringify(shapeOf(schema)), numbers.size);
}

function shapeOf(schema: Schema): Shape {
  const options = schema.anyOf ?? schema.oneOf;
  const values = (option: Schema): unknown[] | undefined =>
    option.enum ?? ("const" in option ? [option.const] : undefined);
  if (options?.every(values)) return { values: options.flatMap((option) => values(option) ?? []) };
  if (options && !schema.properties) return { any: options.map(numberOf) };
  if (values(schema)) return { values: values(schema) };

  const { properties = {}, additionalProperties: rest = true, items, maximum } = schema;
  const keys = Object.entries(properties).map(([key, child]) => [key, numberOf(child)]);
  const required = schema.required?.filter((key) => properties[key]?.default === undefined);
  return {
    type: schema.type && [schema.type].flat().join("|"),
    keys: keys.length > 0 ? Object.fromEntries(keys) : undefined,
    closed: rest === false || undefined,
    each: typeof rest === "object" ? numberOf(rest) : items && !Array.isArray(items) ? numberOf(items) : undefined,
    required: required?.length ? required : undefined,
    min: schema.minimum === Number.MIN_SAFE_INTEGER ? undefined : schema.minimum,
    above: schema.exclusiveMinimum,
    max: maximum === Number.MAX_SAFE_INTEGER ? undefined : maximum,
  };
}

const openclaw = await findOpenClaw();
if (!openclaw) throw new Error("No OpenClaw was found. Install it, or set OPENCLAW_PACKAGE.");
const schema: Schema = JSON.parse((await runOpenClaw(openclaw, ["config", "schema"])).stdout);
// Each plugin brings its own settings, in the version that the user has.
const plugins = schema.properties?.plugins?.properties?.entries;
if (plugins) plugins.properties = {};

const root = numberOf(schema);
const shapes = [...numbers.keys()].map((shape) => JSON.parse(shape));
const table = new URL("../src/openclaw/config/shapes.json", import.meta.url);
writeFileSync(table, JSON.stringify({ openclaw: openclaw.version, root, shapes }));
console.log(`Wrote ${shapes.length} shapes of OpenClaw ${openclaw.version}. Now run: npx biome format --write`);
