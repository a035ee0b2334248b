// Times each command that ends by itself, from start to exit, beside an empty `node`.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { StandInHost } from "#cli/demo/stand-in-host.ts";
import { SELF } from "#cli/self.ts";
import { median } from "./support/percentile.ts";

const quick = process.argv.includes("--quick");
using home = mkdtempDisposableSync(join(tmpdir(), "guard-bench-"));
const { default: plugin } = await import(pathToFileURL(join(SELF.plugin, "index.js")).href);
const sample = join(SELF.examples, "sample-openclaw.json5");

const COMMANDS: Record<string, string[]> = {
  "--version": ["--version"],
  check: ["check", "cd web && git push --force origin main"],
  "policy lint": ["policy", "lint", join(SELF.examples, "packs/agentdojo.yaml")],
  "policy test": ["policy", "test"],
  "policy grants": ["policy", "grants"],
  "policy suggest": ["policy", "suggest"],
  "verify-audit": ["verify-audit"],
  "export-audit": ["export-audit", "--output", join(home.path, "out.csv")],
  replay: ["replay"],
  baseline: ["baseline", "--config", sample],
  access: ["access", "--config", sample],
  doctor: ["doctor"],
};

async function record(actions: number): Promise<string> {
  const dataFolder = join(home.path, `guard-${actions}`);
  mkdirSync(dataFolder);
  const host = new StandInHost(plugin, { dataFolder });
  const turn = host.say("Look through the sources.");
  for (let serial = 0; serial < actions; serial++)
    await turn.call("exec", { command: `grep -n name src/${serial}.ts` }, { result: "1: name" });
  host.stop();
  return dataFolder;
}

function timeNode(args: string[], dataFolder: string): number {
  const env = { HOME: home.path, OPENCLAW_GUARD_HOME: dataFolder };
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  // 1 is a finding, such as a verdict other than allow.
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")}: ${stderr}`);
  return performance.now() - started;
}

/** A command and an empty `node` take turns, so that they share any load. */
function medianMs(args: string[], dataFolder: string): { ms: number; empty: number } {
  const [ours, empty]: number[][] = [[], []];
  const end = performance.now() + (quick ? 0 : 4000);
  while (ours.length < (quick ? 1 : 3) || performance.now() < end) {
    ours.push(timeNode([SELF.cli, ...args], dataFolder));
    empty.push(timeNode(["-e", ""], dataFolder));
  }
  return { ms: median(ours), empty: median(empty) };
}

const [small, large] = [100, quick ? 2000 : 50_000];
const folders = [await record(small), await record(large)];
console.table(
  Object.entries(COMMANDS).map(([command, args]) => {
    const [few, many] = folders.map((folder) => medianMs(args, folder));
    return {
      command,
      [`ms at ${small} actions`]: Math.round(few.ms),
      "× empty node": +(few.ms / few.empty).toFixed(1),
      [`ms at ${large}`]: Math.round(many.ms),
    };
  }),
);
