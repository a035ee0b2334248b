import { linkSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { dataFolder } from "#guard/data-folder.ts";
import { Rehearsal } from "#guard/rehearsal.ts";
import { scratchFolder } from "#testing/scratch.ts";
import { PolicyStore } from "./store.ts";

const describing = (tool) => `tools:\n  ${tool}:\n    does: { op: record.read }\n`;
const verdict = (store, tool) => new Rehearsal(store.policy).say("Look it up.").play(tool, {}).action;

let state = "";
let folder = dataFolder();
beforeEach(() => {
  state = scratchFolder();
  vi.stubEnv("OPENCLAW_STATE_DIR", state);
  folder = dataFolder(join(state, "guard"));
});

function save(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}
const savePack = (name, text) => save(join(folder.packs, name), text);

test("a pack takes effect on refresh, and ends with its file", () => {
  const store = new PolicyStore(folder);
  expect(verdict(store, "crm__find")).toBe("ask");
  const file = savePack("crm.yml", describing("crm__find"));
  store.refresh();
  expect([verdict(store, "crm__find"), store.packs]).toEqual(["allow", ["crm.yml"]]);
  rmSync(file);
  store.refresh();
  expect(verdict(store, "crm__find")).toBe("ask");
});

test("reading creates no file", () => {
  savePack("crm.yaml", describing("crm__find"));
  new PolicyStore(folder).refresh();
  expect(readdirSync(folder.root, { recursive: true })).toEqual(["packs", "packs/crm.yaml"]);
});

test("a BOM, CRLF and comments change nothing, and editors' files are passed over", () => {
  savePack("crm.yaml", describing("crm__find"));
  const store = new PolicyStore(folder);
  const { policy } = store;
  savePack("crm.yaml", `\ufeff# mine\n${describing("crm__find")}rules:\n`.replaceAll("\n", "\r\n"));
  savePack("other.yaml", "# Lines end in CR\rtrusted: [a.example]\r");
  expect(new PolicyStore(folder).policy.knowledge.trusted).toContain("a.example");
  rmSync(join(folder.packs, "other.yaml"));
  for (const name of [".crm.yaml.swp", ".#crm.yaml", "#crm.yaml#", "crm.yaml~", "._crm.yaml"]) savePack(name, "{");
  store.refresh();
  expect(store.problems).toEqual([]);
  expect(store.policy).toBe(policy);
});

test("a faulty pack gives way to its last good version, also after a restart, while others still load", () => {
  savePack("crm.yaml", describing("crm__find"));
  const running = new PolicyStore(folder);
  running.keep();
  const file = savePack("crm.yaml", describing("crm__find").replace("record.read", "record.raed"));
  savePack("wiki.yaml", describing("wiki__find"));
  running.refresh();
  for (const store of [running, new PolicyStore(folder)]) {
    expect(store.problems).toEqual([
      { file, line: 3, message: 'Unknown operation "record.raed". Did you mean "record.read"?' },
    ]);
    expect([verdict(store, "crm__find"), verdict(store, "wiki__find")]).toEqual(["allow", "allow"]);
  }
});

test("removing a pack that another needs leaves the last good policy in force", () => {
  const base = savePack(
    "a.yaml",
    "operations:\n  crm.look: { kind: read, target: name, dimension: office, says: Look }",
  );
  savePack("b.yaml", "tools:\n  crm__find: { does: { op: crm.look } }");
  const store = new PolicyStore(folder);
  rmSync(base);
  store.refresh();
  expect(store.problems).toMatchObject([{ line: 2, message: expect.stringContaining("crm.look") }]);
  expect(verdict(store, "crm__find")).toBe("allow");
});

test("faulty settings leave the last good ones in force, also after a restart", () => {
  const running = new PolicyStore(folder);
  running.keep();
  save(folder.settings, "language: zh\n");
  running.refresh();
  save(folder.settings, "language: zh\nprofile: strcit\n");
  const store = new PolicyStore(folder);
  expect(store.settings).toMatchObject({ language: "zh", profile: "balanced" });
  expect(store.problems).toEqual([
    { file: folder.settings, line: 2, message: 'Unknown profile "strcit". Did you mean "strict"?' },
  ]);
});

test.each([
  ["", undefined],
  ["llm: off", undefined],
  ["llm: deepseek", { base_url: "https://api.deepseek.com", api_key_env: "DEEPSEEK_API_KEY" }],
  ["llm: { preset: local, model: qwen3 }", { base_url: "http://127.0.0.1:11434/v1", model: "qwen3" }],
])("LLM mode is on only when the file says so: %j", (text, llm) => {
  vi.stubEnv("DEEPSEEK_API_KEY", "not-consent");
  save(folder.settings, text);
  const { settings, problems } = new PolicyStore(folder);
  expect(problems).toEqual([]);
  expect(settings.llm).toEqual(llm && expect.objectContaining(llm));
});

test.each([
  ["llm: local", '"llm" needs "model"'],
  [
    "llm: { preset: deepseek, api_key_env: sk-0123456789 }",
    '"api_key_env" must be the name of a variable, never the key.',
  ],
  ["approval_timeout_seconds: 9000", "from 1 to 600"],
  ["prot: 8781", 'Did you mean "port"?'],
])("settings %j are refused", (text, message) => {
  save(folder.settings, text);
  expect(new PolicyStore(folder).problems).toMatchObject([{ line: 1, message: expect.stringContaining(message) }]);
});

test("each policy is kept under its fingerprint, and one that was edited is not given back", () => {
  const running = new PolicyStore(folder);
  running.keep();
  const first = running.policy;
  save(folder.settings, "profile: strict");
  running.refresh();
  expect(running.policy.profile).toBe("strict");
  expect(new PolicyStore(folder).byFingerprint(first.fingerprint)).toEqual(first);
  save(join(folder.policies, `${first.fingerprint}.json`), JSON.stringify({ ...first, profile: "observe" }));
  expect(new PolicyStore(folder).byFingerprint(first.fingerprint)).toBeUndefined();
});

test.each([
  ["a link to a file", (file) => symlinkSync(file, savePack("keep.txt", "").replace("keep.txt", "crm.yaml"))],
  ["a hard link", (file) => linkSync(file, savePack("keep.txt", "").replace("keep.txt", "crm.yaml"))],
  ["a link to a folder", (file) => mkdirSync(folder.root) ?? symlinkSync(dirname(file), folder.packs)],
  ["a data folder inside it", (file) => (folder = dataFolder(dirname(dirname(file))))],
])("no pack is loaded from the workspace through %s", (_, arrange) => {
  save(
    join(state, "openclaw.json"),
    JSON.stringify({ agents: { entries: { ops: { workspace: join(state, "ops") } } } }),
  );
  arrange(save(join(state, "ops/guard/packs/crm.yaml"), describing("crm__find")));
  const store = new PolicyStore(folder);
  expect(verdict(store, "crm__find")).toBe("ask");
  expect(store.problems).toMatchObject([{ message: expect.stringContaining("agent") }]);
});

test("packs past the limit on their total size are refused", () => {
  for (const name of "abcde") savePack(`${name}.yaml`, `# ${"x".repeat(120_000)}`);
  const { packs, problems } = new PolicyStore(folder);
  expect([packs.length, problems[0].message]).toEqual([4, expect.stringContaining("together")]);
});

test("a file that is not UTF-8 says so", () => {
  savePack("crm.yaml", Buffer.from(`\ufeff${describing("crm__find")}`, "utf16le"));
  expect(new PolicyStore(folder).problems[0].message).toContain("Save it again as UTF-8");
});
