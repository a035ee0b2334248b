import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { segmentName } from "#journal/layout.ts";
import { fuzzOptions } from "#testing/fuzz-options.ts";
import { readLines } from "#testing/journal.ts";
import { testGateway } from "#testing/record.ts";
import { testServer } from "#testing/server.ts";

const HOLE = "<the hole>";

/** Every place in a value, as the keys that lead there. */
function placesIn(value, path = []) {
  const inner = typeof value === "object" && value ? Object.keys(value) : [];
  return inner.flatMap((key) => [[...path, key], ...placesIn(value[key], [...path, key])]);
}

test("records with any one value replaced stop neither the index nor any route that reads it", async () => {
  const { folder, services, request, get } = await testServer();
  const { agent, live } = testGateway(folder);
  agent.say("Go on").play("exec", { command: "cat ~/.ssh/id_rsa" }, "text");
  live.record({ type: "gap", at: Date.now(), body: { lost: 1, since: 1, cause: "test" } });
  const records = readLines(folder.journal).map(({ text }) => text);
  const places = records.flatMap((text) => placesIn(JSON.parse(text)).map((path) => ({ text, path })));
  const odd = fc.constantFrom(
    "1e999",
    "-1",
    "0.5",
    "1e18",
    '"\\ud800"',
    '"\\u0000"',
    "[null]",
    `${"[".repeat(20_000)}${"]".repeat(20_000)}`,
  );
  const faults = await fc.sample(
    fc.tuple(fc.constantFrom(...places), fc.oneof(odd, fc.json({ maxDepth: 2 }))),
    fuzzOptions(600),
  );

  const lines = faults.map(([{ text, path }, json], number) => {
    const record = JSON.parse(text);
    if (record.type === "decision") record.body.action_id = `copy-${number}`;
    path.slice(0, -1).reduce((value, key) => value[key], record)[path.at(-1)] = HOLE;
    return `${JSON.stringify(record).replace(`"${HOLE}"`, () => json)}\n`;
  });
  mkdirSync(join(folder.journal, "broken"));
  appendFileSync(join(folder.journal, segmentName("broken", 1)), lines.join(""));
  agent.play("read", { path: "afterwards.md" });
  await services.follower.caughtUp(services.closing);

  expect((await get("/api/actions?q=afterwards")).items).toHaveLength(1);
  const paths = ["actions?limit=1000", "actions?q=ssh&limit=1000", "audit/records?limit=1000", "summary", "sessions"];
  for (const path of [...paths, "series?from=0", "rules", "timeline?session=agent:main:main"])
    await get(`/api/${path}`);
  for (const format of ["json", "csv"])
    expect(await (await request(`/api/audit/export?format=${format}`)).text()).toContain("afterwards");
  for (const { action_id } of (await get("/api/actions?limit=300")).items) {
    expect((await request(`/api/actions/${encodeURIComponent(action_id.toWellFormed())}`)).status).toBeLessThan(500);
  }
}, 600_000);
