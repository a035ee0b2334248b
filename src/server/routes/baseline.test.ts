import { hash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { follow } from "#journal/reader.ts";
import { configOf, HARDENED } from "#testing/configs.ts";
import { testServer } from "#testing/server.ts";

const scansIn = (folder) =>
  [...follow(folder.journal, {})].filter(({ record }) => record.type === "scan").map(({ record }) => record.body);

test("a change of config starts a scan, which is kept, compared and recorded", async () => {
  const { file } = configOf({ ...HARDENED, discovery: { mdns: { mode: "full" } } });
  const { get, post, folder } = await testServer({ configFile: file });
  const first = await get("/api/baseline/latest");
  expect(first).toMatchObject({
    config_path: file,
    summary: { critical: 0, info: 0 },
    generated_at: expect.any(String),
  });
  expect((await get("/api/baseline/latest")).scan_id).toBe(first.scan_id);

  writeFileSync(file, JSON.stringify({ ...HARDENED, gateway: { auth: { mode: "none" } } }));
  await expect.poll(() => scansIn(folder), { timeout: 20_000 }).toHaveLength(2);
  const second = await get("/api/baseline/latest?lang=zh");
  expect(second.since_last).toMatchObject({ new: ["gateway-no-auth"], fixed: ["mdns-full"] });
  expect(second.findings.map(({ title }) => title)).toContain("网关不做身份认证");
  const kept = readFileSync(join(folder.scans, `${second.scan_id}.json`));
  expect(scansIn(folder)[1]).toMatchObject({ scan_id: second.scan_id, sha256: hash("sha256", kept) });

  const third = await (await post("/api/baseline/run")).json();
  const { items } = await get("/api/baseline/scans");
  expect(items.map(({ scan_id }) => scan_id)).toEqual([third.scan_id, second.scan_id, first.scan_id]);
  expect(await get(`/api/baseline/latest?scan_id=${first.scan_id}`)).toEqual(first);
});

test("a half-saved config fixes nothing, and damaged scans are passed over", async () => {
  const { file } = configOf({ ...HARDENED, discovery: { mdns: { mode: "full" } } });
  const { get, folder, request } = await testServer({ configFile: file });
  mkdirSync(folder.scans, { recursive: true });
  writeFileSync(join(folder.scans, "99999999999999999-torn.json"), '{"format":');
  await get("/api/baseline/latest");
  writeFileSync(file, "{");
  expect((await get("/api/baseline/latest")).since_last).toMatchObject({ new: ["config-invalid"], fixed: [] });
  expect((await request("/api/baseline/report?format=html&scan_id=../x")).status).toBe(404);
  expect((await request("/api/baseline/report?format=doc")).status).toBe(400);
});

test("with no config, nothing passes and no risk is claimed", async () => {
  const { checks, findings, ladder } = await (await testServer()).get("/api/baseline/latest");
  expect(findings.filter(({ category }) => category === "config")).toMatchObject([{ check_id: "scan-incomplete" }]);
  expect(checks.filter(({ step, status }) => step && status !== "unknown")).toEqual([]);
  expect(ladder.reached).toBe(0);
});

test("the demo looks at no host, and shows the recorded map", async () => {
  const { get } = await testServer({
    demo: true,
    configFile: join(import.meta.dirname, "../../../examples/sample-openclaw.json5"),
  });
  const { checks, findings } = await get("/api/baseline/latest");
  const onHost = checks.filter(({ category }) => ["ports", "user"].includes(category));
  expect(new Set(onHost.map(({ status }) => status))).toEqual(new Set(["skipped"]));
  expect(findings[0]).toMatchObject({ check_id: "group-any-member", severity: "critical" });
  expect((await get("/api/access")).recorded).not.toEqual([]);
});
