// Compares the access map's answers with recorded ones: node scripts/score-access.ts FOLDER
// FOLDER holds routing-vectors.json and access-vectors.json. OpenClaw must be installed, or named by OPENCLAW_PACKAGE.
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Resolver, routingConfig } from "#access/resolver.ts";
import { trySender } from "#access/trial.ts";
import { type Config, readConfig } from "#openclaw/config/read.ts";
import { findOpenClaw } from "#openclaw/find.ts";

const [folder = "."] = process.argv.slice(2);
const [routing, access] = ["routing", "access"].map((name) =>
  JSON.parse(readFileSync(join(folder, `${name}-vectors.json`), "utf8")),
);
const resolver = Resolver.of(await findOpenClaw());
if (!resolver) throw new Error("No OpenClaw was found. Install it, or set OPENCLAW_PACKAGE.");
using home = mkdtempDisposableSync(join(tmpdir(), "guard-score-"));

function asConfig(content: object): Config {
  const file = join(home.path, "openclaw.json");
  writeFileSync(file, JSON.stringify(content));
  return readConfig(file, { HOME: home.path });
}

// biome-ignore lint/suspicious/noExplicitAny: the vectors are other people's JSON
type Vector = any;

async function score(name: string, cases: Vector[], answer: (vector: Vector) => Promise<object>): Promise<void> {
  let agreed = 0;
  for (const vector of cases) {
    const got = JSON.parse(JSON.stringify(await answer(vector)));
    if (isDeepStrictEqual(got, vector.expect)) agreed++;
    else console.log(JSON.stringify({ ...vector, got }));
  }
  console.log(`${name}: ${agreed} of ${cases.length} agree`);
  if (agreed < cases.length) process.exitCode = 1;
}

await score("routing", routing.cases, async ({ config, input, threadId }) => {
  const loaded = routingConfig(asConfig(routing.configs[config]).root);
  const [route, inThread] = [await resolver.route(loaded, input), await resolver.route(loaded, input, threadId)];
  if ("error" in route || "error" in inThread) return route;
  const { agentId, sessionKey, matchedBy } = route;
  return { agentId, sessionKey, matchedBy, threadSessionKey: threadId && inThread.sessionKey };
});

await score("sender gate", access.cases, async ({ config, input }) => {
  const question = { channel: "telegram", accessGroups: access.accessGroups, ...access.configs[config], ...input };
  const { decision, reason_code, admission } = await resolver.admit(question);
  return { decision, reasonCode: reason_code, admission };
});

await score("Telegram groups", access.telegramGroupCases, async ({ config, input: { chatId, sender } }) => {
  const message = { channel: "telegram", group: chatId, sender, mentioned: true };
  const { decision, reason_code } = await trySender(asConfig(access.telegramConfigs[config]), resolver, message);
  return decision === "allow" ? { allowed: true } : { allowed: false, reason: reason_code };
});
