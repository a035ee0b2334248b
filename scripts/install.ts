import { execSync } from "node:child_process";
import { statSync } from "node:fs";

// Installs the dependencies, unless npm's note of what it last installed is newer than the lock file.
const changed = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  // Under a global install from git, npm passes its `--global` on to us.
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}
