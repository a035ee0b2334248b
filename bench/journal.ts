// Times the journal and the masker: node bench/journal.ts [--quick] [--actions N]
import { spawnSync } from "node:child_process";
import { hash, randomBytes } from "node:crypto";
import { closeSync, mkdtempDisposableSync, openSync, readFileSync, statSync, utimesSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import { SELF } from "#cli/self.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { follow, segmentsOf } from "#journal/reader.ts";
import { JournalWriter } from "#journal/writer.ts";
import type { Entry } from "#model/record.ts";
import { Masker } from "#secrets/masker.ts";
import { yamlAsJson } from "../scripts/yaml-as-json.ts";
import { median } from "./support/percentile.ts";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, actions: { type: "string" } } });
const SIZES = values.actions ? [Number(values.actions)] : values.quick ? [5000] : [100_000, 1_000_000];
const OLD_STREAMS = values.quick ? 200 : 2000;
/** It samples its memory, since a child's `maxRSS` starts at its parent's size. */
const REPORT_USAGE = `data:text/javascript,let peak = 0;
  const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  setInterval(sample, 20).unref();
  process.on("exit", () => console.error(JSON.stringify({ ...process.cpuUsage(), peak: sample() })));`;

const { module: madeUp } = await runnerImport<typeof import("./support/made-up-record.ts")>(
  join(import.meta.dirname, "support/made-up-record.ts"),
  { plugins: [yamlAsJson] },
);

const round = (value: number): number => Number(value.toPrecision(3));
const scratch = (): ReturnType<typeof mkdtempDisposableSync> => mkdtempDisposableSync(join(tmpdir(), "guard-bench-"));

/** The median microseconds of a piece of work and of its baseline, taken in turns and with no warm-up. */
function compare(rounds: number, work: (n: number) => unknown, name: string, baseline: (n: number) => unknown): object {
  const times: [number[], number[]] = [[], []];
  for (let n = 0; n < rounds; n++) {
    for (const [side, task] of [work, baseline].entries()) {
      const started = performance.now();
      task(n);
      times[side]?.push((performance.now() - started) * 1000);
    }
  }
  const [ours = 0, plain = 0] = times.map(median);
  return { "p50 µs": round(ours), baseline: name, "its µs": round(plain), ratio: round(ours / plain) };
}

function appending(): object {
  using root = scratch();
  const sample = dataFolder(join(root.path, "sample"));
  madeUp.writeRecord(sample, 2000);
  const records = [...follow(sample.journal, {})].map(({ record }) => record as Entry);
  const [decisions, results] = ["decision", "result"].map((type) => records.filter((record) => record.type === type));
  const pair = (n: number): Entry[] => [decisions?.[n], results?.[n]].map((entry) => ({ ...entry, at: 0 }) as Entry);
  const pairs = Array.from({ length: 1000 }, (_, n) => pair(n));
  const writer = new JournalWriter(join(root.path, "journal"));
  const plain = openSync(join(root.path, "plain.jsonl"), "a");
  const row = compare(
    pairs.length,
    (n) => pairs[n]?.map((entry) => writer.append(entry)),
    "stringify and write",
    (n) => pairs[n]?.map((entry) => writeSync(plain, `${JSON.stringify(entry)}\n`)),
  );
  writer.close();
  closeSync(plain);
  return row;
}

async function following(): Promise<object> {
  using root = scratch();
  for (let n = 0; n < OLD_STREAMS; n++) {
    const writer = new JournalWriter(root.path);
    writer.append({ type: "stop", at: 0, body: { reason: "done" } });
    writer.close();
  }
  const sizes = (): unknown => segmentsOf(root.path).map((segment) => statSync(join(root.path, segment)).size);
  for (const segment of segmentsOf(root.path)) utimesSync(join(root.path, segment), 0, 0);
  await setTimeout(50);
  const positions = {};
  return compare(20, () => [...follow(root.path, positions)], "list and stat", sizes);
}

function masking(text: string, rounds: number): object {
  const masker = new Masker(randomBytes(32));
  masker.learn(Array.from({ length: 20 }, (_, n) => `TOKEN_${n}=${randomBytes(18).toString("base64url")}`).join("\n"));
  return compare(
    rounds,
    () => masker.mask(text, "command"),
    "SHA-256",
    () => hash("sha256", text),
  );
}

/** Runs the built command, and gives its processor time and peak memory. */
function run(root: string, ...args: string[]): { seconds: number; megabytes: number } {
  const options = { env: { OPENCLAW_GUARD_HOME: root }, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_USAGE, SELF.cli, ...args],
    options,
  );
  if (status !== 0) throw new Error(`${args[0]} failed: ${stdout}${stderr}`);
  const usage: NodeJS.CpuUsage & { peak: number } = JSON.parse(stderr.slice(stderr.lastIndexOf("{")));
  return { seconds: (usage.user + usage.system) / 1e6, megabytes: usage.peak / 1e6 };
}

function verifying(actions: number): object[] {
  using root = scratch();
  const folder = dataFolder(join(root.path, "guard"));
  madeUp.writeRecord(folder, actions);
  const files = segmentsOf(folder.journal).map((segment) => join(folder.journal, segment));
  const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
  const started = process.cpuUsage();
  for (const file of files) hash("sha256", readFileSync(file));
  const { user, system } = process.cpuUsage(started);

  const file = join(root.path, "audit.jsonl");
  return [["verify-audit"], ["export-audit", "--output", file], ["verify-audit", file]].map((args) => {
    const { seconds, megabytes } = run(folder.root, ...args);
    return {
      command: args.join(" ").replace(file, "FILE"),
      actions,
      "journal bytes/action": Math.round(bytes / actions),
      "CPU s": round(seconds),
      "peak MB": Math.round(megabytes),
      "ratio to read and hash": round((seconds * 1e6) / (user + system)),
    };
  });
}

const source = readFileSync(import.meta.filename, "utf8");
const large = values.quick ? 1e6 : 1e7;
console.table({
  "append a decision and a result": appending(),
  [`follow ${OLD_STREAMS} old streams`]: await following(),
  "mask a command": masking("cd packages/api && npm test -- --reporter=dot 2>&1 | tail -40", 1000),
  "mask 1 kB of code": masking(source.slice(0, 1000), 1000),
  [`mask ${large / 1e6} MB of code`]: masking(source.repeat(large / source.length), 3),
  [`mask ${large / 1e6} MB of base64`]: masking(randomBytes(large * 0.75).toString("base64"), 3),
});
console.table(SIZES.flatMap(verifying));
