import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { recording, savePack } from "#testing/recording.ts";
import { testServer } from "#testing/server.ts";

const PACK = "exceptions: [{ id: crm, when: { tool: crm__find } }]";

async function serving() {
  const { folder, answer } = recording();
  for (const resolution of ["allow-once", "allow-once"]) answer(resolution, "crm__find");
  const server = await testServer({ folder });
  return { ...server, postJson: async (path, body) => (await server.post(path, body)).json() };
}

test("a pasted pack is replayed and tried, and nothing is saved or recorded", async () => {
  const { folder, postJson } = await serving();
  const policies = readdirSync(folder.policies);
  const trial = await postJson("/api/replay/trial", { pack: PACK, tool: "crm__find", params: {} });
  expect(trial).toMatchObject({ before: { verdict: "ask" }, after: { verdict: "allow", rule_ids: ["crm"] } });
  expect((await postJson("/api/replay", { pack: PACK })).report).toMatchObject({ calls: 2, counts: { allowed: 2 } });
  expect((await postJson("/api/replay", {})).report).toMatchObject({ calls: 2, counts: { same: 2 } });
  expect(readdirSync(folder.policies)).toEqual(policies);
  expect(readdirSync(folder.root)).not.toContain("packs");
});

test("an edited copy of a saved pack stands in for it", async () => {
  const { folder, services, postJson } = await serving();
  savePack(folder, "crm.yaml", PACK);
  services.live.store.refresh();
  const answer = await postJson("/api/replay", { pack: PACK.replace("crm__find", "crm__other") });
  expect(answer).toMatchObject({ replaces: ["crm.yaml"], report: { counts: { asked: 2 } } });
});

test("a faulty pack gets its problems, and a malformed request a 400", async () => {
  const { post, postJson } = await serving();
  expect(await postJson("/api/replay", { pack: "\nrulse: []" })).toEqual({
    problems: [{ line: 2, message: 'Unknown key "rulse". Did you mean "rules"?' }],
  });
  expect((await postJson("/api/replay", { pack: "#".repeat(1e6) })).problems[0].message).toContain("larger than");
  expect((await post("/api/replay", { pack: 1 })).status).toBe(400);
  expect((await post("/api/replay/trial", { tool: "exec" })).status).toBe(400);
});

test("the streamed answer ends with the report", async () => {
  const { request } = await serving();
  const response = await request("/api/replay", {
    method: "POST",
    body: "{}",
    headers: { accept: "application/x-ndjson" },
  });
  expect(JSON.parse((await response.text()).trim().split("\n").at(-1)).report.calls).toBe(2);
});

test("suggestions say where to save them", async () => {
  const { folder, get } = await serving();
  expect(await get("/api/suggestions")).toMatchObject({
    folder: folder.packs,
    suggestions: [{ approved: 2, allows: 2 }],
  });
});
