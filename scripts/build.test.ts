import { isAscii } from "node:buffer";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the built plugin is ASCII, which a gateway keeps at one byte a character", () => {
  expect(isAscii(readFileSync("dist/plugin/index.js"))).toBe(true);
});
