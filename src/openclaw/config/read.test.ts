import { symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { configOf } from "#testing/configs.ts";
import { readConfig } from "./read.ts";

const place = ({ file, line }) => `${basename(file)}:${line}`;

test("a file from Notepad reads as a clean one, with the right lines", () => {
  const { root } = configOf(
    "\ufeff// 注释\r\n{\r\n  名字: '小龙虾', /* a\r\n b */\r\n  list: [1, 0x2,],\r\n  名字: '虾',\r\n}\r\n",
  );
  expect(root.value).toEqual({ 名字: "虾", list: [1, 2] });
  expect([root.at("list").line, root.at("名字").line]).toEqual([5, 6]);
});

test("a word that is a value may also be an unquoted key", () => {
  const { root } = configOf(`// null: 😀
    { null: null, true /* why */ : false, false
      : [true, { null: "true: 1" }], NaN: 1, Infinity: Infinity, undefined: 2 }`);
  const expected = { null: null, true: false, false: [true, { null: "true: 1" }], NaN: 1, Infinity, undefined: 2 };
  expect(root.value).toEqual(expected);
  expect([root.at("false").line, root.at("NaN").line]).toEqual([2, 3]);
});

test("includes merge deeply, join lists, lose to sibling keys, and keep each value's place", () => {
  const { root, files } = configOf('{ a: { $include: ["d/one.json5", "d/two.json5"],\n mode: "own" } }', {
    "d/one.json5": '{ list: ["*"], mode: "one", deep: { $include: "./three.json5" } }',
    "d/two.json5": '{\n list: ["me"], deep: { y: 2 } }',
    "d/three.json5": "{\n\n x: 1 }",
  });
  expect(root.value).toEqual({ a: { list: ["*", "me"], mode: "own", deep: { x: 1, y: 2 } } });
  const settings = [root.at("a", "list", 0), root.at("a", "list", 1), root.at("a", "mode"), root.at("a", "deep", "x")];
  expect(settings.map(place)).toEqual(["one.json5:1", "two.json5:2", "openclaw.json:2", "three.json5:3"]);
  expect(files).toHaveLength(4);
});

test.each([
  ["a syntax error", "{\n a: 1\n b: 2 }", {}, "openclaw.json:3", /not JSON5/],
  ["an empty file", "", {}, "openclaw.json:1", /not JSON5/],
  ["an error in an include", '{ $include: "a" }', { a: "{\n,}" }, "a:2", /not JSON5/],
  ["a missing include", '{\n $include: "a" }', {}, "openclaw.json:2", /does not exist/],
  ["a circle", '{ $include: "a" }', { a: '{\n$include: "openclaw.json" }' }, "a:2", /circle/],
  ["an include outside the folder", '{ $include: "../a" }', { "../a": "{}" }, "openclaw.json:1", /outside/],
  ["an include that is no path", "{ $include: 1 }", {}, "openclaw.json:1", /takes a path/],
  ["a list beside sibling keys", '{ $include: "a", b: 1 }', { a: "[]" }, "openclaw.json:1", /must hold an object/],
  ["an include over 2 MB", '{ $include: "a" }', { a: " ".repeat(2 ** 21 + 1) }, "openclaw.json:1", /2 MB/],
  ["endless nesting", "[".repeat(50_000) + "]".repeat(50_000), {}, "openclaw.json:1", /too deeply/],
  ["nesting that only just parses", `${"[".repeat(1500)}${"]".repeat(1500)}`, {}, "openclaw.json:1", /too deeply/],
])("%s is reported with its place", (_, text, files, where, message) => {
  const { problem } = configOf(text, files);
  expect(place(problem)).toBe(where);
  expect(problem.message).toMatch(message);
});

test("a secret that lost its quotes is not repeated in the error", () => {
  expect(configOf("{ token: hunter2secret }").problem.message).not.toContain("hunter2");
});

test("a link out of the folder is refused unless its target's folder is a root", () => {
  const { file, stateDir, home } = configOf('{ $include: "link" }');
  writeFileSync(join(home, "outside"), "{ a: 1 }");
  symlinkSync(join(home, "outside"), join(stateDir, "link"));
  expect(readConfig(file, { HOME: home }).problem.message).toMatch(/outside/);
  expect(readConfig(file, { HOME: home, OPENCLAW_INCLUDE_ROOTS: "~" }).root.value).toEqual({ a: 1 });
});

test("includes that multiply are refused", () => {
  const level = (next) => JSON.stringify({ $include: Array(10).fill(`${next}`) });
  const files = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((name) => [name, level(name + 1)]));
  expect(configOf(level(1), { ...files, 8: "{}" }).problem.message).toMatch(/more than 1000/);
});

test("variables come from the process, then .env, then env.vars", () => {
  const reference = (name) => `\${${name}}`;
  const list = [...["A", "B", "C", "MISSING", "lower"].map(reference), `$${reference("A")}`];
  const { root } = configOf(
    { env: { vars: { A: "config", B: "config", C: "config" } }, list },
    { ".env": '\ufeffB="dotenv"\r\nexport A=dotenv\r\nMISSING=\r\n' },
    { A: "process" },
  );
  expect(root.at("list").value).toEqual(["process", "dotenv", "config", ...["MISSING", "lower", "A"].map(reference)]);
  expect(root.at("list").unseen).toEqual(["MISSING"]);
});
