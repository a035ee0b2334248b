import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SELF } from "#cli/self.ts";
import { readConfig } from "#openclaw/config/read.ts";
import { validate } from "#openclaw/config/validate.ts";
import { findOpenClaw, runOpenClaw } from "#openclaw/find.ts";
import { applyFixes, CARELESS, configOf, scanOf } from "#testing/configs.ts";

const openclaw = await findOpenClaw();

test("OpenClaw accepts a careless config after its fixes, and the sample", async () => {
  const sample = readFileSync(join(SELF.examples, "sample-openclaw.json5"), "utf8");
  for (const { home } of [configOf(...applyFixes(CARELESS, await scanOf(CARELESS))), configOf(sample)]) {
    const env = { PATH: process.env.PATH, HOME: home, npm_config_offline: "true" };
    expect(JSON.parse((await runOpenClaw(openclaw, ["config", "validate", "--json"], env)).stdout)).toMatchObject({
      valid: true,
    });
  }
});

const REFUSED = [
  '{ gateway: { port: "18789" } }',
  "{ gateway: { port: 70000 } }",
  '{ gateway: { bind: "lan", tailscale: { mode: "serve" } } }',
  '{ channels: { telgram: { dmPolicy: "open" } } }',
  '{ channels: { whatsapp: { dmPolicy: "opne" } } }',
  '{ hooks: { token: { source: "env", provider: "default", id: "A" } } }',
  '{ tools: { exec: { mode: "ask", security: "full" } } }',
  '{ tools: { allow: ["read"], alsoAllow: ["exec"] } }',
  '{ bindings: [{ agentId: "ghost", match: { channel: "slack" } }] }',
  '{ bindings: [{ agentId: "main" }] }',
  "{ agents: { entries: { a: {}, b: {} } } }",
  '{ agents: { list: [{ id: "A" }] } }',
  '{ agents: { list: [{ id: "a", sandbx: {} }] } }',
  '{ agents: { defaults: { modelPolicy: { allow: ["*"] } } } }',
  '{ agents: { defaults: { sandbox: { docker: { network: "container:db" } } } } }',
  '{ agents: { defaults: { sandbox: { docker: { binds: ["~/app:/app"] } } } } }',
];

test("what the scan refuses, OpenClaw refuses, over every example in its manual", async () => {
  const { home, file } = configOf({});
  for (const [name, value] of Object.entries({ HOME: home, OPENCLAW_CONFIG_PATH: file, npm_config_offline: "true" }))
    vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const { readConfigFileSnapshot } = await import(join(openclaw.packageDir, "dist/plugin-sdk/health.js"));
  const verdicts = async (text) => {
    writeFileSync(file, text);
    return {
      ours: validate(readConfig()).length === 0,
      real: (await readConfigFileSnapshot({ observe: false })).valid,
    };
  };
  for (const text of REFUSED) expect({ text, ...(await verdicts(text)) }).toEqual({ text, ours: false, real: false });

  const pages = globSync(join(openclaw.packageDir, "docs/**/*.md")).map((page) => readFileSync(page, "utf8"));
  const examples = new Set(pages.flatMap((page) => [...page.matchAll(/```json5\n(.*?)```/gs)].map(([, text]) => text)));
  const counts = { agreed: 0, missed: 0, wronglyRefused: [] };
  for (const text of examples) {
    const { ours, real } = await verdicts(text);
    if (ours === real) counts.agreed++;
    else if (ours) counts.missed++;
    else counts.wronglyRefused.push(text);
  }
  console.log(counts);
  expect(counts.wronglyRefused).toEqual([]);
  expect(counts.agreed).toBeGreaterThan(examples.size * 0.9);
});
