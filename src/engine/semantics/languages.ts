import type { Scene } from "#engine/scene.ts";
import { LIMITS } from "#model/limits.ts";
import { type Argument, argumentsAt } from "#model/params.ts";
import type { ToolUse } from "#model/policy/tool.ts";
import type { Effect, Location } from "#model/trace.ts";
import { Analysis, LimitReached } from "./analysis.ts";
import { readKeys } from "./keys.ts";
import { readPatch } from "./patch.ts";
import { absolute, expandHome, siteOf } from "./places/paths.ts";
import { setVariable } from "./shell/assignments.ts";
import { interpret } from "./shell/interpret.ts";
import { Scope } from "./shell/scope.ts";
import { defaultLocation } from "./targets.ts";

/** The effects of an argument that is itself a command, code or a patch. */
export function effectsOfText(
  language: NonNullable<ToolUse["language"]>,
  argument: Argument,
  use: ToolUse,
  scene: Scene,
): Effect[] {
  const { param, text } = argument;
  const span = { param, start: 0, end: text.length };
  if (text.length > LIMITS.code && language !== "patch") return [{ op: "unknown.limit", target: "code", span }];
  // On Windows OpenClaw hands commands to PowerShell.
  if ((language === "shell" || language === "keys") && scene.call.place.workspace[1] === ":")
    return [{ op: "unknown.syntax", target: "PowerShell", span }];

  const analysis = new Analysis(argument, scene);
  try {
    const scope = startingScope(analysis, use);
    if (language === "patch") readPatch({ text, span }, scope);
    else if (language === "keys") readKeys({ text, span }, scope);
    else interpret(language, { text, span }, scope, {});
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    analysis.effects.push({ op: "unknown.limit", target: error.message, span });
  }
  return analysis.effects;
}

/** Where `exec` runs. */
function locationOf(scene: Scene): Location | undefined {
  const { host, node, elevated } = scene.call.params;
  if (host === "node" || (node && host !== "gateway" && host !== "sandbox")) return "node";
  return host === "gateway" || elevated === true ? undefined : defaultLocation(scene);
}

/** The shell in which an argument is read. For a `command`, the arguments beside it set that up, as for `exec`. */
function startingScope(analysis: Analysis, use: ToolUse): Scope {
  const { scene, argument } = analysis;
  const { params, place } = scene.call;
  const isExec = argument.param === "command";
  const site = siteOf(use.where ?? (isExec ? locationOf(scene) : defaultLocation(scene)), scene);
  const scope = new Scope(analysis, site);
  scope.cwd = site.cwd;
  scope.tags = use.tags;
  if (!isExec) return scope;

  if (typeof params.workdir === "string") {
    const folder = absolute(expandHome(params.workdir, place.home), site.cwd);
    // OpenClaw takes a folder of the host's workspace to mean its place in the sandbox.
    scope.cwd = site.where === "sandbox" ? folder.replace(place.workspace, site.cwd) : folder;
  }
  if (params.elevated === true) scope.tags = [...(scope.tags ?? []), "elevated"];
  for (const { param, text } of params.env ? argumentsAt(params, "env.*") : [])
    setVariable(param.slice("env.".length), { text, span: { param, start: 0, end: text.length } }, scope, true);
  return scope;
}
