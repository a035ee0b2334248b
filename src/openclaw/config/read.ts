import { hash } from "node:crypto";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { locateOpenClaw } from "#openclaw/locations.ts";
import { IncludeReader } from "./includes.ts";
import { Setting } from "./setting.ts";
import { ConfigFault, type ConfigProblem, type Tree } from "./tree.ts";
import { declaredVariables, mergeVariables, readDotenv, substitute, type Variables } from "./variables.ts";

const GATEWAY_ENV = ".config/openclaw/gateway.env";

export interface Config {
  file: string;
  /** The home folder and the state folder that go with this config. */
  home: string;
  stateDir: string;
  /** Empty when there is a `problem`. */
  root: Setting;
  /** What kept the files from being read. Keys and values are judged by `validate`. */
  problem?: ConfigProblem;
  /** The config file and its includes. */
  files: string[];
  /** Changes whenever one of `files`, or a `.env` file, does. */
  digest: string;
  /** The variables that OpenClaw would see if it started here. */
  variables: Variables;
  /** Those of our own process. Programs are looked up in these alone, since a config may be a stranger's. */
  env: Variables;
}

/**
 * Reads a config as OpenClaw does: JSON5, then `$include`, then `${VAR}`. It changes nothing and runs nothing.
 * A `file` other than OpenClaw's own is taken to lie in its state folder, beside its `.env`.
 */
export function readConfig(file?: string, env: Variables = process.env): Config {
  const own = locateOpenClaw(env);
  const path = resolve(file ?? own.configFile);
  const stateDir = path === own.configFile ? own.stateDir : dirname(path);
  const folders = new Set([stateDir, dirname(path), own.stateDir]);
  const dotenvFiles = [...folders.values().map((folder) => join(folder, ".env")), join(own.home, GATEWAY_ENV)];
  const fromFiles = mergeVariables(...dotenvFiles.map(readDotenv));
  const outer = mergeVariables(env, fromFiles);
  const moreRoots = (outer.OPENCLAW_INCLUDE_ROOTS ?? "")
    .split(delimiter)
    .map((root) => expandHome(root.trim(), own.home));
  const reader = new IncludeReader([dirname(path), ...moreRoots.filter((root) => isAbsolute(root))]);

  let tree: Tree = { file: path, line: 1, content: new Map() };
  let problem: ConfigProblem | undefined;
  try {
    tree = reader.read(path);
  } catch (error) {
    if (!(error instanceof ConfigFault)) throw error;
    problem = error.problem;
  }
  const variables = mergeVariables(outer, declaredVariables(tree));
  return {
    file: path,
    home: own.home,
    stateDir,
    root: new Setting([], substitute(tree, variables), tree),
    problem,
    files: [...reader.texts.keys()],
    digest: hash("sha256", JSON.stringify([...reader.texts, fromFiles])),
    variables,
    env,
  };
}

export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => home);
}
