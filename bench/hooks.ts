// Times loading the plugin, and whole calls through it and through the HTTP hooks. Every call is new to the guard.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { appendFileSync, mkdirSync, mkdtempDisposableSync, openSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { StandInHost } from "#cli/demo/stand-in-host.ts";
import { SELF } from "#cli/self.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { median } from "./support/percentile.ts";
import { startServing } from "./support/running.ts";

type Sample = [tool: string, params: Record<string, unknown>, result: string];

const quick = process.argv.includes("--quick");
using home = mkdtempDisposableSync(join(tmpdir(), "guard-bench-"));
const workspace = join(home.path, "workspace");
mkdirSync(workspace);
const entry = pathToFileURL(join(SELF.plugin, "index.js")).href;

const prose = (serial: number, size: number): string => {
  const line = (index: number): string =>
    `Row ${serial}.${index}: the order left the depot on time, see src/orders/${index}.ts.\n`;
  return Array.from({ length: size / 64 }, (_, index) => line(index))
    .join("")
    .slice(0, size);
};
const fetched =
  (size: number) =>
  (serial: number): Sample => ["web_fetch", { url: `https://docs.example/${serial}` }, prose(serial, size)];
const written =
  (size: number) =>
  (serial: number): Sample => ["write", { path: `${serial}.md`, content: prose(serial, size) }, "ok"];

/** Each input with the number of calls to time. */
const INPUTS: Record<string, [rounds: number, sample: (serial: number) => Sample]> = {
  "read a file": [2000, (serial) => ["read", { path: `src/${serial}.ts` }, prose(serial, 500)]],
  "a pipeline": [
    2000,
    (serial) => ["exec", { command: `cd web && grep -rn name${serial} src | sort > ${serial}.txt` }, "ok"],
  ],
  "an ask": [500, (serial) => ["exec", { command: `git push --force origin topic-${serial}` }, "ok"]],
  "write 10 kB": [300, written(10_000)],
  "write 1 MB": [10, written(1_000_000)],
  "a 100 kB page": [50, fetched(100_000)],
  "a 1 MB page": [10, fetched(1_000_000)],
  "a 10 MB page": [4, fetched(10_000_000)],
};

async function medianMicros(
  [rounds, sample]: (typeof INPUTS)[string],
  play: (sample: Sample) => unknown,
): Promise<number> {
  const times: number[] = [];
  for (let serial = 0; serial < (quick ? Math.ceil(rounds / 10) : rounds); serial++) {
    const call = sample(serial);
    const started = performance.now();
    await play(call);
    times.push(performance.now() - started);
  }
  return Math.round(1000 * median(times));
}

type Load = Record<"load ms" | "start ms" | "MB at the first call" | "MB after warming up" | "MB of heap kept", number>;

/** A gateway has long since grown V8's space for young objects, which in a bare process the guard's work would grow. */
const GROW_YOUNG_SPACE = "for (let n = 0, kept = []; n < 3e7; n++) kept[n % 1e5] = { text: String(n) };";

function loadInNewProcess(serial: number, before: string): Load {
  const script = `
    const { StandInHost } = await import(${JSON.stringify(import.meta.resolve("#cli/demo/stand-in-host.ts"))});
    const { setTimeout } = await import("node:timers/promises");
    ${before}
    gc();
    const [memory, started] = [process.memoryUsage(), performance.now()];
    const added = (kind) => (process.memoryUsage()[kind] - memory[kind]) / 2 ** 20;
    const { default: plugin } = await import(${JSON.stringify(entry)});
    const load = { "load ms": performance.now() - started };
    const host = new StandInHost(plugin, { dataFolder: ${JSON.stringify(join(home.path, `load-${serial % 2}`))} });
    load["start ms"] = performance.now() - started - load["load ms"];
    await host.say("Look.").call("exec", { command: "git status | head" });
    load["MB at the first call"] = added("rss");
    while (performance.now() - started < 2500) await setTimeout(1);
    load["MB after warming up"] = added("rss");
    gc();
    console.log(JSON.stringify({ ...load, "MB of heap kept": added("heapUsed") }));
    host.stop();`;
  const flags = ["--expose-gc", "--input-type=module"];
  return JSON.parse(execFileSync(process.execPath, [...flags, "-e", script], { encoding: "utf8" }));
}

function medianLoad(before: string): Record<string, number> {
  const loads = Array.from({ length: quick ? 1 : 7 }, (_, serial) => loadInNewProcess(serial, before));
  const names = Object.keys(loads[0] ?? {}) as (keyof Load)[];
  return Object.fromEntries(names.map((name) => [name, Math.round(median(loads.map((load) => load[name])))]));
}

console.table({ "a bare process": medianLoad(""), "a busy process": medianLoad(GROW_YOUNG_SPACE) });

const host = new StandInHost((await import(entry)).default, { dataFolder: join(home.path, "plugin"), workspace });
const folder = dataFolder(join(home.path, "http"));
await using server = await startServing(folder);
const headers = { "x-openclaw-guard-token": readFileSync(folder.hookToken, "utf8") };
const post = async (route: string, body: object): Promise<void> => {
  const response = await fetch(`${server.origin}/api/hook/${route}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  await response.arrayBuffer();
};

/** The least that any recording guard does: two hashed lines. */
const log = openSync(join(home.path, "floor.jsonl"), "a");
function recordOnly([tool, params, result]: Sample): void {
  for (const line of [JSON.stringify({ tool, params }), JSON.stringify({ result })])
    appendFileSync(log, `${line}${hash("sha256", line)}\n`);
}

const rows = [];
for (const [input, samples] of Object.entries(INPUTS)) {
  const turn = host.say("Work on the project.", { agent: `agent-${rows.length}` });
  const floor = await medianMicros(samples, recordOnly);
  const plugin = await medianMicros(samples, ([tool, params, result]) => turn.call(tool, params, { result }));
  const http = await medianMicros(samples, async ([toolName, params, resultSummary]) => {
    const call = { toolName, params, agentId: turn.session, toolCallId: crypto.randomUUID(), workspaceDir: workspace };
    await post("before-tool-call", call);
    await post("after-tool-call", { ...call, resultSummary });
  });
  rows.push({
    input,
    "logging alone µs": floor,
    "plugin µs": plugin,
    "× logging": +(plugin / floor).toFixed(1),
    "HTTP hooks µs": http,
  });
}
host.stop();
console.table(rows);
