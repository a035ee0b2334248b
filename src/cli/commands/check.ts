import { homedir } from "node:os";
import { resolve } from "node:path";
import { Command, Option } from "commander";
import { evidenceOf } from "#cli/evidence.ts";
import { sayReason } from "#engine/wording.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { describeInstallation } from "#guard/installation.ts";
import { policyWith } from "#guard/policy/load.ts";
import { PolicyStore } from "#guard/policy/store.ts";
import { Rehearsal, samplePrincipal } from "#guard/rehearsal.ts";
import { lastServerAddress } from "#guard/server-address.ts";
import { type Params, PRINCIPAL_KINDS, type PrincipalKind } from "#model/call.ts";
import { PROFILES, type Profile } from "#model/decision.ts";
import { UserError } from "#model/user-error.ts";
import { hostConfigOf } from "#openclaw/config/host-config.ts";
import { readConfig } from "#openclaw/config/read.ts";

interface Options {
  tool?: string;
  params?: string;
  prompt: string;
  as: PrincipalKind;
  workspace: string;
  profile?: Profile;
  pack: string[];
  json?: boolean;
}

function callFrom(command: string | undefined, { tool, params = "{}" }: Options): [string, Params] {
  if (command !== undefined && tool === undefined) return ["exec", { command }];
  if (command !== undefined || tool === undefined)
    throw new UserError("Give either one quoted command, or --tool with --params.");
  try {
    const parsed = JSON.parse(params);
    if (parsed?.constructor === Object) return [tool, parsed];
  } catch {}
  throw new UserError(`--params must be a JSON object, such as '{"path": "notes.md"}'.`);
}

function check(command: string | undefined, options: Options): void {
  const [tool, params] = callFrom(command, options);
  const folder = dataFolder();
  const store = new PolicyStore(folder);
  for (const { file, line, message } of store.problems)
    console.error(`warning: ${[file, line].filter(Boolean).join(":")}: ${message}`);
  const policy =
    options.pack.length > 0 || options.profile ? policyWith(options.pack, store, options.profile) : store.policy;
  const place = { home: homedir(), workspace: resolve(options.workspace) };
  const installation = describeInstallation(
    folder,
    hostConfigOf(readConfig()),
    undefined,
    lastServerAddress(folder)?.port ?? store.settings.port,
  );
  const rehearsal = new Rehearsal(policy, { place, installation }).say(options.prompt, {
    principal: samplePrincipal(options.as),
  });
  const { call, decision } = rehearsal.judge(tool, params).body;

  const { language } = store.settings;
  const message = sayReason(decision.reason, policy, language);
  console.log(
    options.json ? JSON.stringify({ ...decision, message }, null, 2) : evidenceOf(call, decision, policy, language),
  );
  if (decision.action !== "allow") process.exitCode = 1;
}

export default new Command("check")
  .description("print the verdict on a call and its evidence, without running or recording it")
  .argument("[command]", "a shell command, quoted")
  .option("--tool <name>", "judge a call of this tool instead")
  .option("--params <json>", "the tool's arguments")
  .option("--prompt <text>", "what the user asked for", "")
  .addOption(new Option("--as <principal>", "who started the run").choices(PRINCIPAL_KINDS).default("owner"))
  .option("--workspace <folder>", "the agent's workspace", ".")
  .addOption(new Option("--profile <name>", "in place of the profile in the settings").choices(PROFILES))
  .option("--pack <file>", "add a pack; may be repeated", (file: string, files: string[]) => [...files, file], [])
  .option("--json", "print the decision as JSON")
  .addHelpText("after", "\nExits with 0 for allow, and 1 for ask or block.")
  .action(check);
