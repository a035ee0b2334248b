import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { reportOf } from "#baseline/report.ts";
import { scan } from "#baseline/scan.ts";
import { configOf } from "#testing/configs.ts";
import { listListeners, parseLsof, parseNetstat } from "./listeners.ts";

async function checkOf(id, config, options) {
  return reportOf(await scan(config, options), "en").checks.find(({ check_id }) => check_id === id);
}

async function listen(host, handler = (_, response) => response.end()) {
  const server = createServer(handler).listen(0, host);
  onTestFinished(() => server[Symbol.asyncDispose]());
  await once(server, "listening");
  return server.address().port;
}

const PLUGIN = {
  "extensions/notes/openclaw.plugin.json": '{ "id": "notes" }',
  "extensions/notes/package.json": '{ "name": "claw-notes", "version": "1.0.0" }',
};

test("a listener is found with its address and its process", async () => {
  const port = await listen("127.0.0.1");
  expect(await listListeners()).toContainEqual({ address: "127.0.0.1", port, pid: process.pid });
});

test("lsof's and Windows' tables are read", () => {
  expect(parseLsof("p71\nf20\nn[::1]:18789\nf21\nn*:18800\np9\nf3\nn127.0.0.1:22\n")).toEqual([
    { address: "::1", port: 18789, pid: 71 },
    { address: "*", port: 18800, pid: 71 },
    { address: "127.0.0.1", port: 22, pid: 9 },
  ]);
  const table =
    "  TCP    [::]:18789   [::]:0   ABHÖREN   412\r\n  TCP    10.0.0.2:5000   10.0.0.9:443   HERGESTELLT   7\r\n";
  expect(parseNetstat(table)).toEqual([{ address: "::", port: 18789, pid: 412 }]);
});

test("the gateway's port is judged by what really listens", async () => {
  const status = async (port) =>
    (await checkOf("ports-exposed", configOf({ gateway: { bind: "loopback", port } }))).status;
  expect(await status(1)).toBe("unknown");
  expect(await status(await listen("127.0.0.1"))).toBe("pass");
  expect(await status(await listen("0.0.0.0"))).toBe("fail");
});

test("open files count only while their folder lets others in", async () => {
  const config = configOf({}, { ".env": "" });
  chmodSync(join(config.stateDir, ".env"), 0o644);
  expect((await checkOf("state-permissions", config)).status).toBe("pass");
  chmodSync(config.stateDir, 0o711);
  const { fix } = await checkOf("state-permissions", config);
  expect(fix.steps).toEqual([`chmod go-rwx ${config.stateDir}/.env`]);
});

test("installed plugins and skills are listed", async () => {
  const config = configOf({}, { ...PLUGIN, "workspace/skills/mail/SKILL.md": "" });
  expect(await checkOf("plugins-unrestricted", config)).toMatchObject({
    status: "fail",
    evidence: [{ key: "notes", value: "1.0.0" }],
  });
  expect(await checkOf("skills-writable", config)).toMatchObject({ status: "pass", evidence: [{ key: "mail" }] });
  chmodSync(join(config.stateDir, "workspace/skills/mail"), 0o777);
  expect((await checkOf("skills-writable", config)).status).toBe("fail");
});

test("versions are judged, and are unknown where nothing is installed", async () => {
  const files = { "old/openclaw.mjs": "", "old/package.json": '{ "version": "2026.3.1" }' };
  const config = configOf({}, files, { PATH: "/nonexistent" });
  for (const id of ["openclaw-outdated", "node-unsupported"])
    expect((await checkOf(id, config)).status).toBe("unknown");
  Object.assign(config.env, { OPENCLAW_PACKAGE: join(config.stateDir, "old"), PATH: dirname(process.execPath) });
  expect((await checkOf("openclaw-outdated", config)).status).toBe("fail");
  expect((await checkOf("node-unsupported", config)).status).toBe("pass");
});

test("a scanned config cannot name a program for the scan to run", async () => {
  const ran = "#!/bin/sh\necho 2020.1.1";
  const config = configOf({}, { "bin/openclaw": ran, "bin/node": ran });
  for (const program of ["openclaw", "node"]) chmodSync(join(config.stateDir, "bin", program), 0o700);
  const planted = configOf({ env: { vars: { OPENCLAW_HOME: config.home, PATH: join(config.stateDir, "bin") } } });
  expect(JSON.stringify(await scan(planted))).not.toContain("020.1.1");
});

test("advisories are asked for only with a registry, and a failed request is unknown", async () => {
  const asked = [];
  const port = await listen("127.0.0.1", async (request, response) => {
    asked.push([request.url, await json(request)]);
    response.statusCode = asked.length === 1 ? 200 : 503;
    response.end(
      JSON.stringify({
        "claw-notes": [{ title: "Path traversal", url: "https://example.org/1", severity: "moderate" }],
      }),
    );
  });
  const config = configOf({ mcp: { servers: { a: { command: "npx", args: ["@a/b@1.2.3"] } } } }, PLUGIN);
  const registry = `http://127.0.0.1:${port}/`;
  expect((await checkOf("known-advisories", config)).status).toBe("skipped");
  expect(await checkOf("known-advisories", config, { registry })).toMatchObject({ status: "fail", severity: "medium" });
  expect(asked).toEqual([["/-/npm/v1/security/advisories/bulk", { "claw-notes": ["1.0.0"], "@a/b": ["1.2.3"] }]]);
  expect((await checkOf("known-advisories", config, { registry })).status).toBe("unknown");
});
