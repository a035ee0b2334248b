// Replays a made-up record on the built server, and times the dashboard's list meanwhile: node bench/replay.ts [--quick]
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import { dataFolder } from "#guard/data-folder.ts";
import { follow } from "#journal/reader.ts";
import type { ReplayReport } from "#model/replay.ts";
import { yamlAsJson } from "../scripts/yaml-as-json.ts";
import { type Serving, startServing } from "./server/running.ts";

const { values } = parseArgs({ options: { quick: { type: "boolean" } } });
const SIZES = values.quick ? [5000] : [20_000, 200_000];
const PACKS = {
  none: undefined,
  pasted: "rules: [{ id: bench, when: { kind: write }, effect: ask, risk: low, reason: It writes. }]",
};

const { module: record } = await runnerImport<typeof import("./server/made-up-record.ts")>(
  join(import.meta.dirname, "server/made-up-record.ts"),
  { plugins: [yamlAsJson] },
);

/** How long the action list takes to load, again and again until the work ends. */
async function waitsDuring(server: Serving, work: Promise<unknown>): Promise<number[]> {
  const waits: number[] = [];
  do {
    const started = performance.now();
    await server.read("/api/actions?limit=50");
    waits.push(performance.now() - started);
  } while (await Promise.race([work.then(() => false), setTimeout(50, true)]));
  return waits.sort((a, b) => a - b);
}

const rows = [];
for (const calls of SIZES) {
  using scratch = mkdtempDisposableSync(join(tmpdir(), "guard-bench-"));
  const folder = dataFolder(scratch.path);
  record.writeRecord(folder, calls);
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
    const answer = fetch(`${server.origin}/api/replay`, request).then((response) => response.json());
    const waits = await waitsDuring(server, answer);
    const { report }: { report: ReplayReport } = await answer;
    rows.push({
      calls: report.calls,
      pack: name,
      "calls a second": Math.round(report.calls / report.seconds),
      "× reading": Number((report.seconds / readSeconds).toFixed(1)),
      "cannot tell": report.counts.cannot_tell,
      "list p95 (ms)": Math.round(waits[Math.ceil(waits.length * 0.95) - 1] ?? 0),
      "server MB": Math.round(server.megabytes()),
    });
  }
}
console.table(rows);
