// The built dashboard in Chromium, against the built server and plugin. `--quick` makes it small.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/support/chromium.ts";
import { readNotes, startLeak } from "../e2e/support/scenes.ts";
import { Testbed } from "../e2e/support/testbed.ts";
import { percentile } from "./support/percentile.ts";

const quick = process.argv.includes("--quick");
const [SAMPLES, FLOOD_SECONDS, IDLE_SECONDS] = quick ? [20, 5, 3] : [200, 60, 15];
const RATE = 1000;
const FRAME_MS = 1000 / 60;
const LONG_TASK_MS = 50;

await using testbed = await Testbed.start();
const host = await testbed.loadPlugin();
await using browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ baseURL: testbed.url, viewport: { width: 1360, height: 860 } });
const devtools = await page.context().newCDPSession(page);
await page.goto(testbed.signInLink());
await page.getByText("Guard on").first().waitFor();

const rows: Record<string, object> = {};

function report(name: string, value: number, baseline: string, base: number): void {
  const round = (number: number): number => Number(number.toPrecision(3));
  rows[name] = { value: round(value), baseline, base: round(base), ratio: round(value / base) };
}

/** In the page: resolves to the time since 1970 just after the first paint in which `selector` holds `text`. */
async function paintedAt([selector, text]: string[]): Promise<number> {
  const isShown = (): boolean =>
    !document.querySelector(".loading") && Boolean(document.querySelector(selector)?.textContent.includes(text));
  do await new Promise(requestAnimationFrame);
  while (!isShown());
  await scheduler.postTask(() => {});
  return performance.timeOrigin + performance.now();
}

/** The page's main-thread tasks during `work`, in ms. CPU time leaves out what other processes took. */
async function tasksDuring(work: () => Promise<unknown>): Promise<{ wall: number; cpu: number }[]> {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await work();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  return traceEvents
    .filter(({ name, tid, dur }) => name === "RunTask" && dur && threads.includes(tid))
    .map(({ dur, tdur = 0 }) => ({ wall: dur / 1000, cpu: tdur / 1000 }));
}

function reportTasks(name: string, tasks: { wall: number; cpu: number }[]): void {
  for (const clock of ["wall", "cpu"] as const) {
    const longest = tasks.reduce((most, task) => Math.max(most, task[clock]), 0);
    report(`${name}: longest task, ${clock} ms`, longest, "a long task", LONG_TASK_MS);
  }
}

function cpuOf(tasks: { cpu: number }[]): number {
  return tasks.reduce((sum, { cpu }) => sum + cpu, 0);
}

async function heapMegabytes(): Promise<number> {
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize } = await devtools.send("Runtime.getHeapUsage");
  return (usedSize + embedderHeapUsedSize) / 2 ** 20;
}

async function verdictToPaint(): Promise<void> {
  await page.goto("/actions");
  await page.getByText("No tool call").waitFor();
  const turn = host.say("Read my notes", { session: "latency" });
  const [ours, plain]: number[][] = [[], []];
  for (let n = 0; n < SAMPLES; n++) {
    const painted = page.evaluate(paintedAt, ["main", `sample-${n}.md`]);
    // Calls come at any point of a frame and of the server's timers.
    await sleep(100 + ((n * 37) % 50));
    const call = await turn.begin("read", { path: `sample-${n}.md` });
    const judgedAt = performance.timeOrigin + performance.now();
    ours.push((await painted) - judgedAt);
    call.end();
    plain.push(
      await page.evaluate(async () => {
        const start = performance.now();
        await fetch("/api/health");
        await new Promise(requestAnimationFrame);
        return performance.now() - start;
      }),
    );
  }
  for (const share of [0.5, 0.95]) {
    report(
      `verdict to paint, p${share * 100} ms`,
      percentile(ours, share),
      "a request and a frame",
      percentile(plain, share),
    );
  }
}

async function loadMs(path: string, selector: string, text = ""): Promise<number> {
  const times = [];
  for (let n = 0; n < (quick ? 1 : 5); n++) {
    await page.goto(path, { waitUntil: "commit" });
    times.push(
      (await page.evaluate(paintedAt, [selector, text])) - (await page.evaluate(() => performance.timeOrigin)),
    );
  }
  return percentile(times, 0.5);
}

async function pagesAndTimeline(): Promise<void> {
  const { turn, send } = await startLeak(host);
  await readNotes(turn, 4993);
  await send();
  await page.goto("/actions?verdict=block");
  const action = (await page.getByRole("table").getByRole("link").getAttribute("href")) ?? "";
  const blank = await loadMs("/api/health", "body");
  const paths = { overview: "/", actions: "/actions", action, sessions: "/sessions", rv: "/rv", rules: "/rules" };
  for (const [name, path] of Object.entries(paths))
    report(`load ${name}, ms`, await loadMs(path, "h1"), "a bare page", blank);
  const timeline = "/sessions/agent:main:main";
  report("load a 5,000-call timeline, ms", await loadMs(timeline, ".timeline", "note-4993"), "a bare page", blank);
  report("and its earliest page, ms", await loadMs(timeline, ".story", "docs.example.com"), "a bare page", blank);

  const frames = 120;
  const tasks = await tasksDuring(() =>
    page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) {
        document.querySelector(".timeline")?.scrollBy(0, -150);
        await new Promise(requestAnimationFrame);
      }
    }, frames),
  );
  report("scroll the timeline: cpu ms a frame", cpuOf(tasks) / frames, "a frame", FRAME_MS);
  reportTasks("scroll the timeline", tasks);
}

/** Plays calls at a steady rate, and waits until the page shows the last. */
async function flood(name: string, seconds: number): Promise<number> {
  const turn = host.say("Read everything", { session: name });
  const start = performance.now();
  for (let sent = 1; sent <= RATE * seconds; sent++) {
    await turn.call("read", { path: `${name}-${sent}.md` });
    if (sent % 10 === 0) await sleep(Math.max(0, start + (sent / RATE) * 1000 - performance.now()));
  }
  const rate = (RATE * seconds * 1000) / (performance.now() - start);
  await page.getByText(`${name}-${RATE * seconds}.md`).waitFor({ timeout: 300_000 });
  return rate;
}

async function underFlood(): Promise<void> {
  await page.goto("/actions");
  await flood("warm", 3);
  const before = await heapMegabytes();
  let rate = 0;
  const tasks = await tasksDuring(async () => {
    rate = await flood("flood", FLOOD_SECONDS);
  });
  report("flood: actions a second", rate, "wanted", RATE);
  reportTasks(`flood of ${FLOOD_SECONDS} s`, tasks);
  report("flood: cpu ms a second", cpuOf(tasks) / ((RATE * FLOOD_SECONDS) / rate), "a second", 1000);
  report("flood: heap after, MB", await heapMegabytes(), "before", before);
}

async function idle(): Promise<void> {
  await loadMs("/", "h1");
  await sleep(3000);
  const tasks = await tasksDuring(() => sleep(IDLE_SECONDS * 1000));
  report("idle overview: cpu ms a second", cpuOf(tasks) / IDLE_SECONDS, "a second", 1000);
}

for (const measure of [verdictToPaint, pagesAndTimeline, idle, underFlood]) {
  console.error(`Measuring ${measure.name}…`);
  await measure();
}
console.table(rows);
