import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { fuzzOptions } from "#testing/fuzz-options.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { layoutOf } from "./reach.ts";
import { readConfig } from "./read.ts";
import { ConfigFault, parseTree, plain } from "./tree.ts";
import { validate } from "./validate.ts";

const settings = fuzzOptions(200);
const NAMES = ["root", "a", "b", "名"];

const target = fc.constantFrom(...NAMES, "a", "b", "./b", "missing", "../outside", "");
const key = fc.constantFrom("x", "y", "channels", "telegram", "allowFrom", "agents", "list", "bindings", "constructor");
const { value: content } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, "*", null, true),
    fc.array(tie("value"), { maxLength: 2 }),
    tie("object"),
    fc
      .tuple(tie("object"), fc.oneof(target, fc.array(target, { maxLength: 2 })))
      .map(([own, $include]) => ({ ...own, $include })),
  ),
  object: fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
}));

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function merge(base, over) {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isObject(base) || !isObject(over)) return over;
  const merged = Object.entries(over).map(([name, value]) => [
    name,
    Object.hasOwn(base, name) ? merge(base[name], value) : value,
  ]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** The rules of `$include` on plain values, with no files and no places. */
function expand(value, files, chain) {
  if (Array.isArray(value)) return value.map((item) => expand(item, files, chain));
  if (!isObject(value)) return value;
  const { $include, ...rest } = value;
  const own = Object.fromEntries(Object.entries(rest).map(([name, child]) => [name, expand(child, files, chain)]));
  if ($include === undefined) return own;
  const load = (path) => {
    const name = path.replace("./", "");
    if (!NAMES.includes(name) || chain.includes(name)) throw new Error("refused");
    return expand(files[name], files, [...chain, name]);
  };
  const included = Array.isArray($include) ? $include.map(load).reduce((a, b) => merge(a, b), {}) : load($include);
  if (Object.keys(own).length === 0) return included;
  if (!isObject(included)) throw new Error("refused");
  return merge(included, own);
}

test("any web of includes reads as the rules say, or is refused with a place", { timeout: 0 }, async () => {
  const folder = scratchFolder();
  const webs = fc.record(Object.fromEntries(NAMES.map((name) => [name, content])));
  const property = fc.property(webs, (files) => {
    for (const name of NAMES) {
      // Overwriting in place makes some file systems flush.
      rmSync(join(folder, name), { force: true });
      writeFileSync(join(folder, name), JSON5.stringify(files[name], null, 1));
    }
    const config = readConfig(join(folder, "root"), { HOME: folder });
    let expected: unknown;
    try {
      expected = expand(files.root, files, ["root"]);
    } catch {
      expect(config.problem).toMatchObject({ code: "include", file: expect.stringContaining(folder) });
      return;
    }
    expect(config.problem).toBeUndefined();
    expect(JSON.stringify(config.root.value, sorted)).toBe(JSON.stringify(expected, sorted));
    // The access map is drawn for invalid configs too.
    expect(() => [validate(config), layoutOf(config.root)]).not.toThrow();
  });
  await fc.assert(property, settings);
});

function sorted(_, value) {
  return isObject(value)
    ? Object.entries(value)
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([name, child]) => [`.${name}`, child])
    : value;
}

test("damaged text is refused, or has the value that OpenClaw reads", { timeout: 0 }, async () => {
  const clean = "{a: [1, 'b', -0x1f, .5e3], /* c */ \"d\": {e: null}, // f\n}";
  const insert = fc.constantFrom(..."{}[],:'\"/*\\\n\r\t -+.0e", "", "\ufeff", "名");
  const property = fc.property(fc.nat(clean.length), fc.nat(3), insert, (at, cut, added) => {
    const text = clean.slice(0, at) + added + clean.slice(at + cut);
    const read = () => plain(parseTree(text, "file"));
    let expected: unknown;
    try {
      expected = JSON5.parse(text);
    } catch {
      expect(read).toThrow(ConfigFault);
      return;
    }
    expect(read()).toEqual(expected);
  });
  await fc.assert(property, settings);
});
