// Times `baseline` from start to exit, beside `openclaw security audit` where an OpenClaw is found.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SELF } from "#cli/self.ts";
import { findOpenClaw } from "#openclaw/find.ts";
import { median } from "./support/percentile.ts";

const rounds = process.argv.includes("--quick") ? 1 : 5;
const openclaw = await findOpenClaw();
using home = mkdtempDisposableSync(join(tmpdir(), "guard-bench-"));
const env = {
  PATH: process.env.PATH,
  HOME: home.path,
  OPENCLAW_PACKAGE: openclaw?.packageDir,
  npm_config_offline: "true",
};

mkdirSync(join(home.path, ".openclaw"), { mode: 0o700 });
copyFileSync(join(SELF.examples, "sample-openclaw.json5"), join(home.path, ".openclaw/openclaw.json"));

const ids = Array.from({ length: 200 }, (_, index) => `a${index}`);
const each = (value: object): object => Object.fromEntries(ids.map((id) => [id, value]));
const large = join(home.path, "large.json");
writeFileSync(
  large,
  JSON.stringify({
    agents: { ownership: "explicit", entries: each({}) },
    bindings: ids.map((id) => ({ agentId: id, match: { channel: "telegram", accountId: id } })),
    channels: { telegram: { accounts: each({ allowFrom: ["*"], groups: { "-1": {}, "-2": {}, "-3": {} } }) } },
  }),
);

const baseline = [process.execPath, SELF.cli, "baseline"];
const commands: Record<string, string[]> = {
  "node, doing nothing": [process.execPath, "--eval", ""],
  baseline: [...baseline, "--json"],
  "baseline, as a PDF": [...baseline, "--output", join(home.path, "report.pdf")],
  "baseline, 200 agents and accounts": [...baseline, "--json", "--config", large],
  ...(openclaw && { "openclaw security audit": [...openclaw.command, "security", "audit", "--json"] }),
};

function time([program = "", ...args]: string[]): number {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return performance.now() - started;
}

// The first round warms caches and lets OpenClaw make its database. The commands take turns, so they share any load.
const samples = Array.from({ length: rounds + 1 }, () => Object.values(commands).map(time)).slice(1);
const medians = Object.keys(commands).map((name, column) => ({
  name,
  ms: median(samples.map((round) => round[column] ?? 0)),
}));
const own = medians.find(({ name }) => name === "baseline")?.ms ?? 0;
console.table(
  medians.map(({ name, ms }) => ({ command: name, ms: Math.round(ms), "× baseline": Number((ms / own).toFixed(1)) })),
);
