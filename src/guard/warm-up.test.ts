import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assemblePolicy } from "./policy/assemble.ts";
import { warmUp } from "./warm-up.ts";

test("warming up lets other work through, ends, and leaves nothing on disk", async () => {
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  await warmUp(assemblePolicy());
  clearInterval(timer);
  expect(turns).toBeGreaterThan(1);
  expect(existsSync(join(tmpdir(), "openclaw-guard-warm-up"))).toBe(false);
});
