import { anyOf, wildcard } from "#engine/pattern.ts";
import { compiled, type Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Params } from "#model/call.ts";
import { flatMap } from "#model/flat-map.ts";
import { LIMITS } from "#model/limits.ts";
import { type Argument, argumentsAt } from "#model/params.ts";
import { listOf, type OneOrMany } from "#model/policy/condition.ts";
import type { Tool, ToolUse } from "#model/policy/tool.ts";
import type { Effect, Span } from "#model/trace.ts";
import { effectsOfText } from "./languages.ts";
import { namesRegistries, registriesIn } from "./registry-files.ts";
import { effectOn, resolveSource } from "./targets.ts";

const KEYS: Record<string, string> = { enter: "\n", return: "\n", "c-m": "\n", "c-j": "\n", space: " ", tab: "\t" };

const JOINS: Record<NonNullable<ToolUse["join"]>, (items: string[]) => string> = {
  words: (words) => (words.length === 1 ? words : words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`)).join(" "),
  keys: (keys) =>
    keys
      .map((key) => KEYS[key.toLowerCase()] ?? (/^(?:[CMS]-.+|Up|Down|Left|Right|Escape)$/.test(key) ? "" : key))
      .join(""),
  hex: (bytes) => Buffer.from(bytes.join("").replace(/0x|\s/gi, ""), "hex").toString(),
};

interface CompiledTool {
  tool: Tool;
  usesFor: (params: Params) => ToolUse[];
}

function compileTool(tool: Tool): CompiledTool {
  const uses = listOf(tool.does);
  if (!uses.some((use) => use.if)) return { tool, usesFor: () => uses };
  const conditions = uses.map((use) =>
    Object.entries(use.if ?? {}).map(([path, values]) => ({ path, test: anyOf(listOf(values)) })),
  );
  const usesFor = (params: Params): ToolUse[] =>
    uses.filter((_, index) =>
      conditions[index]?.every(({ path, test }) => argumentsAt(params, path).some(({ text }) => test(text))),
    );
  return { tool, usesFor };
}

const toolsOf = compiled(({ knowledge }) => {
  const named = new Map(Object.entries(knowledge.tools).map(([name, tool]) => [name, compileTool(tool)]));
  const patterns = [...named].flatMap(([name, tool]) => (name.includes("*") ? { matches: wildcard(name), tool } : []));
  return (name: string) => named.get(name) ?? patterns.find(({ matches }) => matches(name))?.tool;
});

export function toolOf(name: string, policy: Policy): Tool | undefined {
  return toolsOf(policy)(name)?.tool;
}

/** The uses of a tool that apply to these arguments. */
export function usesOf(name: string, params: Params, policy: Policy): ToolUse[] {
  return toolsOf(policy)(name)?.usesFor(params) ?? [];
}

export function argumentsNamed(paths: OneOrMany<string> | undefined, params: Params): Argument[] {
  if (paths === undefined) return [];
  return typeof paths === "string" ? argumentsAt(params, paths) : flatMap(paths, (path) => argumentsAt(params, path));
}

/** What a call would do, as the policy describes its tool. */
export function effectsOf(scene: Scene): Effect[] {
  const { tool, params } = scene.call;
  const uses = usesOf(tool, params, scene.policy);
  if (uses.length === 0) return [{ op: "unknown.tool", target: tool }];
  const effects = flatMap(uses, (use) => effectsOfUse(use, scene));
  if (effects.length <= LIMITS.effects) return effects;
  return [...effects.slice(0, LIMITS.effects), { op: "unknown.limit", target: "effects" }];
}

function effectsOfUse(use: ToolUse, scene: Scene): Effect[] {
  const { tool, params } = scene.call;
  const { language, op = "unknown.tool" } = use;
  const targets = argumentsNamed(use.target, params);
  if (targets.length === 0 && use.optional) return [];
  if (language) {
    if (targets.length === 0) return [{ op: "unknown.syntax", target: tool }];
    if (!use.join) return flatMap(targets, (argument) => effectsOfText(language, argument, use, scene));
    const joined = { param: "", text: JOINS[use.join](targets.map(({ text }) => text)) };
    // The joined text stands nowhere in the arguments, so no span can point into it.
    return effectsOfText(language, joined, use, scene).map(({ span: _span, ...effect }) => effect);
  }

  const from = argumentsNamed(use.from, params).map(({ text }) => resolveSource(text, scene));
  const effect = (target: string, span?: Span): Effect =>
    effectOn(op, target, { tags: use.tags, where: use.where, from, span }, scene);
  if (targets.length === 0) return [effect(use.default ?? tool)];
  const effects = targets.map(({ param, text }) => effect(text, { param, start: 0, end: text.length }));
  const settings = op === "file.write" ? effects.find(({ target }) => namesRegistries(target)) : undefined;
  if (!settings) return effects;
  const sources = argumentsNamed(use.content, params)
    .flatMap(({ text }) => registriesIn(text))
    .slice(0, LIMITS.effects);
  return effects.concat(sources.map((address) => effectOn("package.source", address, { span: settings.span }, scene)));
}
