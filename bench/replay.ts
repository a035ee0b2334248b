// Replays a record on the built server, and times the dashboard's list meanwhile: node bench/replay.ts [--quick]
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { StandInHost } from "#cli/demo/stand-in-host.ts";
import { type DataFolder, dataFolder } from "#guard/data-folder.ts";
import { follow } from "#journal/reader.ts";
import type { Params } from "#model/call.ts";
import type { ReplayReport } from "#model/replay.ts";
import { percentile } from "./support/percentile.ts";
import { type Serving, startServing } from "./support/running.ts";

const { values } = parseArgs({ options: { quick: { type: "boolean" } } });
const SIZES = values.quick ? [5000] : [20_000, 100_000];
const PACKS = {
  none: undefined,
  pasted: "rules: [{ id: bench, when: { kind: write }, effect: ask, risk: low, reason: It writes. }]",
};

/** One turn's calls, with names of its own. They are judged, never run. */
const turnOf = (name: string): [tool: string, params: Params][] => [
  ["exec", { command: `grep -rn "${name}" src | head -20` }],
  ["read", { path: `src/${name}.ts` }],
  ["read", { path: `test/${name}.test.ts` }],
  ["web_fetch", { url: `https://docs.example.com/guide/${name}` }],
  ["edit", { path: `src/${name}.ts`, edits: [{ oldText: "rows.length", newText: "count(rows)" }] }],
  ["exec", { command: `cd packages/${name} && npm test 2>&1 | tail -40` }],
  ["exec", { command: "git status --short && git diff --stat" }],
  ["write", { path: `notes/${name}.md`, content: "Fixed the count.\n".repeat(20) }],
  ["exec", { command: `rm -r ~/Documents/${name}` }],
  ["crm__find", { name }],
];

/** The built plugin judges and records every call, so replay must find no change. */
async function writeRecord(folder: DataFolder, calls: number): Promise<void> {
  const { default: plugin } = await import(new URL("../dist/plugin/index.js", import.meta.url).href);
  const host = new StandInHost(plugin, { dataFolder: folder.root });
  for (let turns = 0; turns < calls / turnOf("").length; turns++) {
    const turn = host.say("Fix the failing test.", { session: `agent:main:${turns >> 2}` });
    for (const [tool, params] of turnOf(`part-${turns}`))
      await turn.call(tool, params, { result: "Done.", answer: "allow-once" });
  }
  host.stop();
}

/** How long the action list takes to load, again and again until the work ends. */
async function waitsDuring(server: Serving, work: Promise<unknown>): Promise<number[]> {
  const waits: number[] = [];
  do {
    const started = performance.now();
    await server.read("/api/actions?limit=50");
    waits.push(performance.now() - started);
  } while (await Promise.race([work.then(() => false), setTimeout(50, true)]));
  return waits;
}

const rows = [];
for (const calls of SIZES) {
  using scratch = mkdtempDisposableSync(join(tmpdir(), "guard-bench-"));
  const folder = dataFolder(scratch.path);
  await writeRecord(folder, calls);
  // The baseline: reading and parsing the same journal.
  const started = performance.now();
  follow(folder.journal, {}).forEach(() => {});
  const readSeconds = (performance.now() - started) / 1000;

  await using server = await startServing(folder);
  while (JSON.parse(await server.read("/api/summary")).indexing !== undefined) await setTimeout(200);
  for (const [name, pack] of Object.entries(PACKS)) {
    const request = {
      method: "POST",
      headers: { authorization: `Bearer ${server.token}` },
      body: JSON.stringify({ pack }),
    };
    const cpuSeconds = server.cpuSeconds();
    const answer = fetch(`${server.origin}/api/replay`, request).then((response) => response.json());
    const waits = await waitsDuring(server, answer);
    const { report }: { report: ReplayReport } = await answer;
    rows.push({
      calls: report.calls,
      pack: name,
      "calls a second": Math.round(report.calls / report.seconds),
      "a CPU second": Math.round(report.calls / Math.max(server.cpuSeconds() - cpuSeconds, 1)),
      "× reading": Number((report.seconds / readSeconds).toFixed(1)),
      "not the same": report.calls - report.counts.same,
      "list p95 (ms)": Math.round(percentile(waits, 0.95)),
      "server MB": Math.round(server.megabytes()),
    });
  }
}
console.table(rows);
