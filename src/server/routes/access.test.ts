import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test, vi } from "vitest";
import { follow } from "#journal/reader.ts";
import { configOf } from "#testing/configs.ts";
import { testServer } from "#testing/server.ts";

function pairingStore(stateDir) {
  mkdirSync(join(stateDir, "state"));
  using database = new DatabaseSync(join(stateDir, "state/openclaw.sqlite"));
  const at = (minutesAgo) => new Date(Date.now() - minutesAgo * 60_000).toISOString();
  database.exec(`
    CREATE TABLE channel_pairing_allow_entries (channel_key, account_id, entry);
    CREATE TABLE channel_pairing_requests (channel_key, account_id, request_id, code, created_at);
    INSERT INTO channel_pairing_allow_entries VALUES ('telegram', 'default', '22');
    INSERT INTO channel_pairing_requests VALUES
      ('telegram', 'default', '33', 'CQDE2345', '${at(5)}'), ('telegram', 'default', '44', 'CQDE6789', '${at(61)}');`);
}

test("pairing requests and changes of access are shown and recorded once, without codes", async ({
  onTestFinished,
}) => {
  vi.stubEnv("OPENCLAW_PACKAGE", "/nonexistent");
  onTestFinished(() => vi.unstubAllEnvs());
  const { file, stateDir } = configOf({ channels: { telegram: {} } });
  pairingStore(stateDir);
  const { get, post, folder } = await testServer({ configFile: file });
  const bodies = (type) =>
    [...follow(folder.journal, {})].filter(({ record }) => record.type === type).map(({ record }) => record.body);

  const map = await get("/api/access");
  expect(map.accounts).toMatchObject([{ paired: ["22"], pending: [{ sender: "33" }] }]);
  expect(map.accounts[0].entrances[0].routes).toMatchObject([{ agent: "main", shell: "host", exposed: false }]);
  await expect.poll(() => bodies("access"), { timeout: 20_000 }).toHaveLength(1);

  writeFileSync(file, JSON.stringify({ channels: { telegram: { allowFrom: ["*"] } } }));
  await expect.poll(() => bodies("access"), { timeout: 20_000 }).toHaveLength(2);
  expect(bodies("access")[1]).toEqual({
    added: ["telegram/default direct *: anyone → main, no sandbox, shell host"],
    removed: ["telegram/default direct *: pairing → main, no sandbox, shell host"],
  });
  expect((await get("/api/access")).accounts[0].entrances[0].routes[0].exposed).toBe(true);
  expect(bodies("pairing")).toMatchObject([{ channel: "telegram", sender: "33" }]);
  expect(JSON.stringify([map, bodies("pairing")])).not.toContain("CQDE");

  const refused = await post("/api/access/try", { channel: "telegram", sender: "1" });
  expect([refused.status, (await refused.json()).detail]).toEqual([422, expect.stringContaining("OPENCLAW_PACKAGE")]);
});
