import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

const BUILT = join(import.meta.dirname, "../dist/dashboard");

function gzipped(files: string[]): number {
  expect(files.length).toBeGreaterThan(0);
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(join(BUILT, file))).length, 0);
}

test("the JavaScript that index.html loads is at most 40 kB gzipped", () => {
  expect(gzipped(readFileSync(join(BUILT, "index.html"), "utf8").match(/[\w/-]+\.js\b/g) ?? [])).toBeLessThanOrEqual(
    40_000,
  );
});

test("all JavaScript is at most 120 kB gzipped", () => {
  expect(gzipped(globSync("**/*.js", { cwd: BUILT }))).toBeLessThanOrEqual(120_000);
});
