import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SELF } from "#cli/self.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { follow } from "./reader.ts";
import { Verifier } from "./verifier.ts";

/** The built plugin, called without a pause. It prints each call's path once the verdict is back. */
const GATEWAY = `
  import { writeSync } from "node:fs";
  import { StandInHost } from ${JSON.stringify(import.meta.resolve("#cli/demo/stand-in-host.ts"))};
  import plugin from ${JSON.stringify(pathToFileURL(join(SELF.plugin, "index.js")))};
  const turn = new StandInHost(plugin, { dataFolder: process.argv[1] }).say("Take notes");
  for (let n = 0; ; n++) {
    const path = "notes/" + process.argv[2] + "-" + n + ".md";
    const call = await turn.begin("write", { path, content: "a line of notes ".repeat(n % 7 ? 1 : 1000) });
    writeSync(1, path + "\\n");
    call.end({ result: "written" });
    if (n % 5 === 0) await new Promise(setImmediate);
  }`;

async function killAfter(delay, home, name) {
  const args = ["--input-type=module", "--eval", GATEWAY, join(home, "guard"), name];
  const child = spawn(process.execPath, args, { env: { HOME: home }, stdio: ["ignore", "pipe", "inherit"] });
  await once(child.stdout, "readable");
  const printed = text(child.stdout);
  await setTimeout(delay);
  child.kill("SIGKILL");
  return (await printed).split("\n").slice(0, -1);
}

test("after 100 kills under load, every verdict that was returned is in a record that verifies", async () => {
  const home = scratchFolder();
  const delays = (await fc.sample(fc.nat(60), { seed: 6, numRuns: 100 })).entries();
  const returned = [];
  const gateway = async () => {
    for (const [n, delay] of delays) returned.push(await killAfter(delay, home, `kill${n}`));
  };
  await Promise.all([gateway(), gateway()]);

  const journal = join(home, "guard/journal");
  const recorded = new Set(follow(journal, {}).map(({ record }) => record.body.call?.params?.path));
  expect(returned.filter((paths) => paths.length > 0)).toHaveLength(100);
  expect(returned.flat().filter((path) => !recorded.has(path))).toEqual([]);
  expect((await new Verifier(journal).check()).integrity).toMatchObject({ ok: true, streams: 100 });
}, 600_000);
