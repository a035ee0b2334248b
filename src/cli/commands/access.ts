import { Command } from "commander";
import { accessMap } from "#access/map.ts";
import { Resolver } from "#access/resolver.ts";
import { mapText, trialText } from "#access/text.ts";
import { trySender } from "#access/trial.ts";
import { type ConfigOptions, choosingConfig, chosenConfig } from "#cli/config-options.ts";
import type { Sender } from "#model/access.ts";
import { UserError } from "#model/user-error.ts";
import { findOpenClaw } from "#openclaw/find.ts";

const EXAMPLES = `
Examples:
  access
  access --channel telegram --sender 4242
  access --channel discord --sender 4242 --guild 100 --group 200 --mentioned

Nothing is sent or approved. It exits with 1 if OpenClaw would refuse the config.`;

export default choosingConfig(new Command("access"))
  .description("show who can reach which agent and what it can do, or try one sender")
  .option("--json", "print JSON")
  .optionsGroup("Try a sender:")
  .option("--channel <name>", "the channel, such as telegram")
  .option("--sender <id>", "the sender's id")
  .option("--account <id>", "the channel's account")
  .option("--group <id>", "the group or channel; without it, a direct message")
  .option("--thread <id>", "the topic or thread")
  .option("--guild <id>", "the Discord server")
  .option("--team <id>", "the Slack workspace or Teams team")
  .option("--roles <ids...>", "the sender's Discord roles")
  .option("--mentioned", "the message mentions the agent")
  .addHelpText("after", EXAMPLES)
  .action(async ({ config: file, profile, json, ...message }: ConfigOptions & Partial<Sender> & { json?: boolean }) => {
    const config = chosenConfig({ config: file, profile });
    const resolver = Resolver.of(await findOpenClaw());
    if (Object.keys(message).length === 0) {
      const map = await accessMap(config, resolver);
      console.log(json ? JSON.stringify(map, null, 2) : mapText(map));
      if (map.problems.length > 0) process.exitCode = 1;
      return;
    }
    const { channel, sender } = message;
    if (!channel || !sender) throw new UserError("To try a sender, give both --channel and --sender.");
    const trial = await trySender(config, resolver, { ...message, channel, sender });
    console.log(json ? JSON.stringify(trial, null, 2) : trialText(trial));
  });
