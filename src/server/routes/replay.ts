import { homedir } from "node:os";
import { Hono } from "hono";
import { stream } from "hono/streaming";
import * as v from "valibot";
import type { Policy } from "#engine/policy.ts";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { draftPacks } from "#guard/policy/load.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import { workspaceOf } from "#guard/policy/workspaces.ts";
import { parseYaml } from "#guard/policy/yaml-file.ts";
import { replay } from "#guard/replay/replay.ts";
import { tryCall } from "#guard/replay/trial.ts";
import { PRINCIPAL_KINDS } from "#model/call.ts";
import { PackSchema } from "#model/policy/pack.ts";
import type { ReplayAnswer, ReplayLine, TrialAnswer, Tried } from "#model/replay.ts";
import { readConfig } from "#openclaw/config/read.ts";
import { described } from "#server/http/described.ts";
import { HttpError } from "#server/http/errors.ts";
import type { Routes } from "#server/services.ts";

const NDJSON = "application/x-ndjson";
/** No saved pack has this name, and it sorts after them all. */
const PASTED = "~pasted";
/** Each one takes a slice of the server's time. */
const MOST_AT_ONCE = 2;

const ReplayRequestSchema = v.strictObject({ pack: v.optional(v.string()) });
const TrialRequestSchema = v.strictObject({
  ...ReplayRequestSchema.entries,
  tool: v.pipe(v.string(), v.nonEmpty()),
  params: v.record(v.string(), v.unknown()),
  prompt: v.optional(v.string()),
  as: v.optional(v.picklist(PRINCIPAL_KINDS)),
});

function withPasted(text: string, store: PolicyStore): Tried<{ policy: Policy }> {
  const { packs, problems, replaces } = draftPacks(
    new Map([[PASTED, parseYaml(PASTED, text, PackSchema)]]),
    store.userPacks,
  );
  if (packs) return { policy: assemblePolicy(store.policy.profile, packs), replaces };
  return { problems: problems.map(({ file, ...rest }) => (file === PASTED ? rest : { file, ...rest })) };
}

/** Nothing here is saved, recorded or put in force. */
const routes: Routes = ({ live, options, closing }) => {
  const { store } = live;
  let running = 0;

  async function answer(
    pack: string | undefined,
    request: AbortSignal,
    onProgress?: (share: number) => void,
  ): Promise<ReplayAnswer> {
    const tried = pack?.trim() ? withPasted(pack, store) : undefined;
    if (tried && "problems" in tried) return tried;
    running++;
    try {
      const compared = tried && { policy: tried.policy, baseline: store.policy };
      const report = await replay(store, { ...compared, signal: AbortSignal.any([request, closing]), onProgress });
      return { report, folder: store.folder.packs, replaces: tried?.replaces ?? [] };
    } finally {
      running--;
    }
  }

  return new Hono()
    .post(
      "/api/replay",
      described({
        summary: "Judge the record again, with a pack added if one is given",
        body: ReplayRequestSchema,
        produces: ["application/json", NDJSON],
      }),
      async (context) => {
        if (running >= MOST_AT_ONCE)
          throw new HttpError(429, "replay_busy", "Other replays are running. Try again when one has ended.");
        const { pack } = context.req.valid("json");
        const { signal } = context.req.raw;
        if (context.req.header("accept") !== NDJSON) return context.json(await answer(pack, signal));

        context.header("content-type", NDJSON);
        return stream(
          context,
          async (output) => {
            const send = (line: ReplayLine): Promise<unknown> => output.writeln(JSON.stringify(line));
            let sent = 0;
            const onProgress = (share: number): void => {
              const progress = Math.floor(share * 100) / 100;
              if (progress > sent) void send({ progress });
              sent = progress;
            };
            await send(await answer(pack, signal, onProgress));
          },
          async (error) => void (error.name === "AbortError" || console.error(error)),
        );
      },
    )
    .post(
      "/api/replay/trial",
      described({ summary: "Judge one call without running or recording it", body: TrialRequestSchema }),
      (context) => {
        const trial = context.req.valid("json");
        const tried = withPasted(trial.pack ?? "", store);
        if ("problems" in tried) return context.json<TrialAnswer>(tried);
        const { installation } = live.guard;
        const workspace = workspaceOf("main", readConfig(options.configFile));
        const stage = { installation, place: { home: homedir(), workspace } };
        const [before, after] = [tryCall(trial, store.policy, stage), tryCall(trial, tried.policy, stage)];
        return context.json<TrialAnswer>({ before, after, replaces: tried.replaces });
      },
    );
};

export default routes;
