// Times the built server on a made-up record: node bench/server.ts [--quick] [--actions N]
import { randomUUIDv7 } from "node:crypto";
import { once } from "node:events";
import { mkdtempDisposableSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import { type DataFolder, dataFolder } from "#guard/data-folder.ts";
import { follow } from "#journal/reader.ts";
import { JournalWriter } from "#journal/writer.ts";
import { yamlAsJson } from "../scripts/yaml-as-json.ts";
import { percentile } from "./support/percentile.ts";
import { request, type Serving, startServing } from "./support/running.ts";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, actions: { type: "string" } } });
const SIZES = values.actions ? [Number(values.actions)] : values.quick ? [5000] : [100_000, 1_000_000];
const ROUNDS = values.quick ? 10 : 40;
/** The hardest to narrow: common words that never meet, a word made of common parts, one rare character. */
const HARD_SEARCHES = ["q=npm&status=blocked", "q=workspace&status=rejected", "q=ledger/ledger/", "q=ere", "q=^"];
const DAY = 86_400_000;

const { module: record } = await runnerImport<typeof import("./support/made-up-record.ts")>(
  join(import.meta.dirname, "support/made-up-record.ts"),
  { plugins: [yamlAsJson] },
);

const round = (value: number): number => Number(value.toPrecision(3));

async function time(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

type Percentiles = Record<"p50" | "p95", number>;

const ranked = (times: number[]): Percentiles => ({ p50: percentile(times, 0.5), p95: percentile(times, 0.95) });

async function percentiles(work: () => unknown): Promise<Percentiles> {
  const times: number[] = [];
  for (let count = 0; count < ROUNDS; count++) times.push(await time(work));
  return ranked(times);
}

/** The baseline of every route: a request to a server that does nothing. */
async function emptyRequest(): Promise<number> {
  await using server = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const ask = async () => text(await request(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
  await percentiles(ask);
  return (await percentiles(ask)).p50;
}

async function routesOf(server: Serving): Promise<string[]> {
  const [newest] = JSON.parse(await server.read("/api/actions?verdict=ask")).items;
  const [oldest] = JSON.parse(await server.read(`/api/actions?q=${encodeURIComponent(record.NEEDLE)}`)).items;
  const [guest] = JSON.parse(await server.read("/api/actions?agent=helpdesk")).items;
  const spring = `from=${Date.now() - 300 * DAY}&to=${Date.now() - 290 * DAY}`;
  const filters = [
    ...["", `before=${Math.floor((newest.seq + oldest.seq) / 2)}`, spring, "verdict=allow", "verdict=block"],
    ...["status=failed", "status=pending_approval", "resolution=denied", "principal=telegram:7"],
    ...[`rule=${newest.decision.rule_ids[0]}`, "session=agent:main:main", "session=agent:main:main&agent=ops"],
    ...["tool=read&verdict=block", `tool=exec&agent=ops&status=failed&${spring}`],
    ...["q=workspace", "q=hive/发票-z", "q=发票", "q=预算", "q=zq", "q=rm", "q=nowhere", "q=git status", "q=npm grep"],
    ...[
      "q=workspace&verdict=block",
      "q=npm&tool=read",
      "q=src&status=failed&principal=telegram:7",
      `q=ledger&${spring}`,
      ...HARD_SEARCHES,
    ],
  ];
  return [
    ...filters.map((filter) => `/api/actions?${filter}`),
    ...[`/api/actions/${newest.action_id}`, "/api/audit/records", `/api/audit/records?${spring}`, "/api/sessions"],
    ...["/api/summary", "/api/series", `/api/series?from=${Date.now() - 365 * DAY}`, "/api/rules", "/api/rv/status"],
    ...[`/api/timeline?session=${guest.session}`, "/api/timeline?session=agent:main:main"],
    ...["/api/health", "/metrics", "/api/openapi.json"],
  ];
}

/** From the append of a decision in this process to its event from the server. */
async function eventDelay(server: Serving, folder: DataFolder): Promise<Percentiles> {
  const template = follow(folder.journal, {}).find((line) => line.record?.type === "decision")?.record;
  if (template?.type !== "decision") throw new Error("The record holds no decision.");
  const events = (await server.open("/api/events")).setEncoding("utf8");
  const writer = new JournalWriter(folder.journal);
  const delays: number[] = [];
  for (let count = 0; count < ROUNDS; count++) {
    await setTimeout(30);
    const action_id = randomUUIDv7();
    const heard = new Promise((resolve) =>
      events.removeAllListeners("data").on("data", (chunk) => chunk.includes(action_id) && resolve(0)),
    );
    delays.push(
      await time(() => {
        writer.append({ type: "decision", at: Date.now(), body: { ...template.body, action_id } });
        return heard;
      }),
    );
  }
  writer.close();
  events.destroy();
  return ranked(delays);
}

async function rebuild(folder: DataFolder, actions: number): Promise<Record<string, object>> {
  let [records, bytes] = [0, 0];
  const parsing = await time(() => {
    for (const line of follow(folder.journal, {})) [records, bytes] = [records + 1, bytes + line.bytes.length + 1];
  });
  const started = performance.now();
  const waits: number[] = [];
  await using server = await startServing(folder);
  await server.read("/api/health");
  const first = performance.now() - started;
  while ("indexing" in JSON.parse(await server.read("/api/summary"))) {
    waits.push(await time(() => server.read("/api/health")));
    await setTimeout(250);
  }
  const took = performance.now() - started;
  return {
    "first answer, no index (ms)": { value: round(first) },
    "rebuild (records/s)": { value: round((records / took) * 1000), "× parsing alone": round(took / parsing) },
    "rebuild (records/CPU s)": { value: round(records / server.cpuSeconds()) },
    "wait during rebuild, p95 (ms)": { value: round(ranked(waits).p95) },
    "memory after rebuild (MB)": { value: round(server.megabytes()) },
    "journal (bytes/action)": { value: round(bytes / actions) },
    "index (bytes/action)": { value: round(statSync(folder.index).size / actions) },
  };
}

async function exporting(server: Serving, format: string, actions: number): Promise<object> {
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, server.megabytes())), 500);
  const took = await time(async () => once((await server.open(`/api/audit/export?format=${format}`)).resume(), "end"));
  clearInterval(sampler);
  return { value: round((actions / took) * 1000), "peak MB": round(Math.max(peak, server.megabytes())) };
}

for (const actions of SIZES) {
  using scratch = mkdtempDisposableSync(join(tmpdir(), "guard-bench-"));
  const folder = dataFolder(scratch.path);
  console.log(`\nWriting ${actions} actions…`);
  record.writeRecord(folder, actions);
  const work = await rebuild(folder, actions);

  const started = performance.now();
  await using server = await startServing(folder);
  await server.read("/api/actions");
  work["first page after a restart (ms)"] = { value: round(performance.now() - started) };

  const empty = await emptyRequest();
  const row = ({ p50, p95 }: Percentiles) => ({
    "p50 ms": round(p50),
    "p95 ms": round(p95),
    "× empty request": round(p50 / empty),
  });
  const routes: Record<string, object> = {};
  for (const path of await routesOf(server)) {
    routes[path.replace(/[\da-f-]{13,}/g, "…")] = row(await percentiles(() => server.read(encodeURI(path))));
  }
  routes["verdict to event"] = row(await eventDelay(server, folder));
  console.table(routes);

  for (const format of ["jsonl", "json", "csv"]) {
    work[`export ${format} (actions/s)`] = await exporting(server, format, actions);
  }
  console.table(work);
}
