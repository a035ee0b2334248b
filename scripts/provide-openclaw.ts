import { execSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const VERSION = "2026.9.6";

/** Before the tests against a real OpenClaw: installs one outside our dependencies, unless `OPENCLAW_PACKAGE` names it. */
export function setup(): void {
  if (process.env.OPENCLAW_PACKAGE) return;
  const cache = resolve(".cache", `openclaw-${VERSION}`);
  // npm writes the lock file last, so an install that was cut short starts again.
  if (!existsSync(join(cache, "package-lock.json"))) {
    mkdirSync(cache, { recursive: true });
    writeFileSync(join(cache, "package.json"), JSON.stringify({ dependencies: { openclaw: VERSION } }));
    execSync("npm install --no-audit --no-fund", { cwd: cache, stdio: "inherit" });
  }
  process.env.OPENCLAW_PACKAGE = join(cache, "node_modules/openclaw");
}
