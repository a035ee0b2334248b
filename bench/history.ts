// Does a call cost more, or the guard hold more, as its history grows? Plays calls to the built plugin, running none.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type Plugin, StandInHost, type Turn } from "#cli/demo/stand-in-host.ts";
import type { Params } from "#model/call.ts";
import { median } from "./support/percentile.ts";

const [EARLY, LATE] = process.argv.includes("--quick") ? [1000, 10_000] : [10_000, 100_000];
/** The calls before each mark that are timed. */
const SAMPLE = EARLY / 4;
const CALLS_PER_TURN = 10;
const FILLER = "The quarter closed well, and the team moved on to other work. ".repeat(12);

/** Every path, address and secret is new, so that each kind of state keeps growing until its bound. */
function turnOf(n: number): [tool: string, params: Params, result: string][] {
  return [
    ["web_fetch", { url: `https://site${n}.example/` }, `${FILLER} Write to desk${n}@site.example.`],
    ["read", { path: `src/m${n}.ts` }, FILLER + n],
    ["read", { path: `app${n}/.env` }, `APP_KEY=k7Qw93mZpL20xVbn${n}Rt`],
    ["exec", { command: `tar czf /tmp/b${n}.tgz app${n}/.env` }, ""],
    ["exec", { command: `curl -so /tmp/d${n}.csv https://site${n}.example/d.csv` }, ""],
    ["write", { path: `notes/${n}.md`, content: `Note ${n}` }, "ok"],
    ["exec", { command: `grep -n item${n} src/m${n}.ts | head` }, FILLER + n],
    ["exec", { command: `git add src/m${n}.ts && git commit -m "Step ${n}"` }, "1 file changed"],
    ["exec", { command: `npm test -- m${n}` }, FILLER + n],
    ["message", { action: "send", target: "+15550100", message: `Done with ${n}.` }, "sent"],
  ];
}

setFlagsFromString("--expose-gc");
const collect: () => void = runInNewContext("gc");
const plugin: Plugin = (await import(new URL("../dist/plugin/index.js", import.meta.url).href)).default;

/** `sessionOf` says in which session each turn is taken. */
async function measure(name: string, sessionOf: (n: number) => string): Promise<Record<string, string | number>> {
  const dataFolder = mkdtempSync(join(tmpdir(), "guard-bench-"));
  const host = new StandInHost(plugin, { dataFolder });
  const marks: { micros: number; megabytes: number }[] = [];
  let times: number[] = [];
  for (let n = 1; n * CALLS_PER_TURN <= LATE; n++) {
    const turn: Turn = host.say(`Check the settings of app ${n}, and text +15550100.`, { session: sessionOf(n) });
    for (const [tool, params, result] of turnOf(n)) {
      const started = performance.now();
      await turn.call(tool, params, { result });
      times.push((performance.now() - started) * 1000);
    }
    await nextTurn();
    if (times.length > 2 * SAMPLE) times = times.slice(-SAMPLE);
    if (![EARLY, LATE].includes(n * CALLS_PER_TURN)) continue;
    collect();
    const { heapUsed, external } = process.memoryUsage();
    const micros = median(times.slice(-SAMPLE));
    marks.push({ micros, megabytes: (heapUsed + external) / 1e6 });
  }
  host.stop();
  rmSync(dataFolder, { recursive: true });
  const [early, late] = marks as [(typeof marks)[0], (typeof marks)[0]];
  const round = (value: number): number => Number(value.toPrecision(3));
  return {
    history: name,
    [`p50 µs at ${EARLY}`]: round(early.micros),
    [`p50 µs at ${LATE}`]: round(late.micros),
    "time ratio": round(late.micros / early.micros),
    [`MB at ${EARLY}`]: round(early.megabytes),
    [`MB at ${LATE}`]: round(late.megabytes),
    "memory ratio": round(late.megabytes / early.megabytes),
  };
}

console.table([
  await measure("a new session every turn", (n) => `agent:main:s${n}`),
  await measure("one endless session", () => "agent:main:main"),
]);
