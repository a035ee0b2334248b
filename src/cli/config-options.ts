import { join } from "node:path";
import { type Command, Option } from "commander";
import { UserError } from "#model/user-error.ts";
import { type Config, readConfig } from "#openclaw/config/read.ts";
import { locateOpenClaw } from "#openclaw/locations.ts";

export interface ConfigOptions {
  config?: string;
  profile?: string;
}

/** Adds the options that choose one of OpenClaw's configs. */
export function choosingConfig(command: Command): Command {
  return command
    .option("--config <file>", "the config to read (default: the one that OpenClaw uses)")
    .addOption(new Option("--profile <name>", "the config of an OpenClaw profile").conflicts("config"));
}

export function chosenConfig({ config: file, profile }: ConfigOptions): Config {
  if (profile !== undefined && !/^[a-z\d][\w-]*$/i.test(profile)) {
    throw new UserError("A profile's name is made of letters, digits, _ and -.");
  }
  const named = profile !== undefined && profile.toLowerCase() !== "default";
  const config = readConfig(named ? join(locateOpenClaw().home, `.openclaw-${profile}`, "openclaw.json") : file);
  if (config.problem?.code === "unreadable") {
    throw new UserError(`${config.file}: ${config.problem.message} Name OpenClaw's config with --config.`);
  }
  return config;
}
