import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Hono } from "hono";
import * as v from "valibot";
import { ACCESS_FORMAT, changesOf, type RecordedAccess } from "#access/changes.ts";
import { accessMap } from "#access/map.ts";
import { readPairings } from "#access/pairing.ts";
import { Resolver } from "#access/resolver.ts";
import { trySender } from "#access/trial.ts";
import { replaceFile } from "#journal/replace-file.ts";
import type { AccessMap } from "#model/access.ts";
import { UserError } from "#model/user-error.ts";
import type { Config } from "#openclaw/config/read.ts";
import { findOpenClaw } from "#openclaw/find.ts";
import { described } from "#server/http/described.ts";
import type { Routes, Services } from "#server/services.ts";
import { servedConfig, watchConfig } from "#server/watched-config.ts";

const Id = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(200));
const Sender = v.object({
  channel: Id,
  sender: Id,
  account: v.optional(Id),
  group: v.optional(Id),
  thread: v.optional(Id),
  guild: v.optional(Id),
  team: v.optional(Id),
  roles: v.optional(v.array(Id)),
  mentioned: v.optional(v.boolean()),
});

function readRecorded(file: string): RecordedAccess | undefined {
  try {
    const recorded: RecordedAccess = JSON.parse(readFileSync(file, "utf8"));
    return recorded.format === ACCESS_FORMAT ? recorded : undefined;
  } catch {
    // Without it, every way in is recorded once more.
    return undefined;
  }
}

/** Writes pairing requests and changes of access into the journal. */
function recordChanges({ folder, live, announce }: Services): (config: Config) => Promise<void> {
  const file = join(folder.scans, "access.json");
  let recorded = readRecorded(file);
  let seen: unknown;
  return async (config) => {
    const pairings = readPairings(config.stateDir);
    // What cannot be read now has not gone away.
    if (config.problem || pairings.problem || isDeepStrictEqual(seen, [config.digest, pairings])) return;
    const [entries, next] = changesOf(await accessMap(config, undefined, pairings), recorded, Date.now());
    if (entries.some((entry) => live.record(entry) !== undefined)) return;
    [recorded, seen] = [next, [config.digest, pairings]];
    replaceFile(file, JSON.stringify(next));
    announce("access", {});
  };
}

const routes: Routes = (services) => {
  const { configFile = "", demo } = services.options;
  const resolver = async (): Promise<Resolver | undefined> => Resolver.of(await findOpenClaw());
  // The demo loads nothing from this machine, so it shows what OpenClaw once answered for its sample config.
  const recording = join(dirname(configFile), "sample-access.json");
  const recorded: AccessMap | undefined =
    demo && existsSync(recording) ? JSON.parse(readFileSync(recording, "utf8")) : undefined;
  watchConfig(services, recordChanges(services));

  return new Hono()
    .get("/api/access", described({ summary: "Who can reach which agent" }), async (context) =>
      context.json(recorded ?? (await accessMap(servedConfig(services), await resolver()))),
    )
    .post(
      "/api/access/try",
      described({ summary: "What OpenClaw would do with a message", body: Sender }),
      async (context) => {
        if (demo)
          throw new UserError(
            "The demo has only its recorded examples. Run the guard beside OpenClaw to try any sender.",
          );
        return context.json(await trySender(servedConfig(services), await resolver(), context.req.valid("json")));
      },
    );
};

export default routes;
