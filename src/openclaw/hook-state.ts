import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PRODUCT } from "#model/product.ts";
import type { Config } from "./config/read.ts";

/** The plugin as we want OpenClaw to have it. */
export interface Hook {
  /** The built plugin package. */
  source: string;
  /** Set when the data folder is not where the plugin would look by itself. */
  dataFolder?: string;
}

/** How far OpenClaw is from having the hook. */
export interface HookState {
  /** Where OpenClaw keeps its copy of the plugin. */
  target: string;
  code: "absent" | "outdated" | "current";
  /** False when `plugins.allow` is in use and leaves the plugin out. */
  allowed: boolean;
  /** The settings that the config lacks. */
  unset: { path: string; value: unknown }[];
  /** The data folder that the config gives the plugin. */
  dataFolder?: string;
}

/** Reads only files, so that a `run` with nothing to change never waits for OpenClaw's command line. */
export function hookState(config: Config, { source, dataFolder }: Hook): HookState {
  const plugins = config.root.at("plugins");
  const entry = plugins.at("entries", PRODUCT);
  const wanted = [
    { setting: entry.at("enabled"), value: true },
    { setting: entry.at("hooks", "allowConversationAccess"), value: true },
    ...(dataFolder ? [{ setting: entry.at("config", "dataFolder"), value: dataFolder }] : []),
  ];
  const allow = plugins.at("allow").texts;
  const target = pluginFolder(config);
  return {
    target,
    code: !existsSync(target) ? "absent" : sameFiles(source, target) ? "current" : "outdated",
    allowed: allow.length === 0 || allow.includes(PRODUCT),
    unset: wanted
      .filter(({ setting, value }) => setting.value !== value)
      .map(({ setting, value }) => ({ path: setting.key, value })),
    dataFolder: entry.at("config", "dataFolder").text,
  };
}

/** OpenClaw installs plugins in its state folder if one is named, and else beside its config. */
export function pluginFolder({ file, stateDir, variables }: Config): string {
  return join(variables.OPENCLAW_STATE_DIR ? stateDir : dirname(file), "extensions", PRODUCT);
}

function sameFiles(source: string, target: string): boolean {
  return readdirSync(source).every(
    (name) =>
      existsSync(join(target, name)) && readFileSync(join(source, name)).equals(readFileSync(join(target, name))),
  );
}
