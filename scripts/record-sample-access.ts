// Records the demo's access map from the installed OpenClaw: node scripts/record-sample-access.ts
import { copyFileSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { accessMap } from "#access/map.ts";
import { Resolver } from "#access/resolver.ts";
import { trySender } from "#access/trial.ts";
import { SELF } from "#cli/self.ts";
import type { Sender } from "#model/access.ts";
import { readConfig } from "#openclaw/config/read.ts";
import { findOpenClaw } from "#openclaw/find.ts";

const GUILD = "810000000000000001";
const SENDERS: Sender[] = [
  { channel: "discord", sender: "stranger", guild: GUILD, group: "810000000000000012", mentioned: true },
  { channel: "discord", sender: "stranger", guild: GUILD, group: "810000000000000011", mentioned: true },
  { channel: "telegram", account: "default", sender: "700000001" },
  { channel: "telegram", account: "default", sender: "700000555" },
  { channel: "telegram", account: "support", sender: "700000555" },
  { channel: "slack", sender: "U07SAMPLE1", group: "C07RELEASES" },
  { channel: "slack", sender: "U07GUEST", group: "C07RELEASES", mentioned: true },
];

const resolver = Resolver.of(await findOpenClaw());
using home = mkdtempDisposableSync(join(tmpdir(), "guard-sample-"));
const file = join(home.path, "sample-openclaw.json5");
copyFileSync(join(SELF.examples, "sample-openclaw.json5"), file);
const config = readConfig(file, { HOME: home.path });

const recorded = await Promise.all(
  SENDERS.map(async (sender) => ({ sender, trial: await trySender(config, resolver, sender) })),
);
const map = JSON.stringify({ ...(await accessMap(config, resolver)), recorded });
writeFileSync(
  join(SELF.examples, "sample-access.json"),
  map.replaceAll(JSON.stringify(file), '"sample-openclaw.json5"'),
);
console.log("Recorded. Now run: npx biome format --write");
