import { forEachChild, parse, type SyntaxNode } from "unbash";
import type { Scene } from "#engine/scene.ts";
import type { Argument } from "#model/params.ts";
import type { ToolUse } from "#model/policy/tool.ts";
import type { Effect } from "#model/trace.ts";
import { effectOn } from "./targets.ts";

/** The effects of an argument that is itself a command, code or a patch. */
export function effectsOfText(
  language: NonNullable<ToolUse["language"]>,
  { param, text }: Argument,
  use: ToolUse,
  scene: Scene,
): Effect[] {
  const script = parse(text);
  if (language !== "shell" || script.errors?.length) return [{ op: "unknown.syntax", target: language }];
  const effects: Effect[] = [];
  const visit = (node: SyntaxNode): void => {
    forEachChild(node, visit);
    const span = { param, start: node.pos, end: node.end };
    if (node.type === "Redirect" && node.target)
      effects.push({ ...effectOn("file.write", node.target.value, { where: use.where }, scene), span });
    if (node.type !== "Command" || !node.name) return;
    const program = scene.policy.knowledge.programs[node.name.value];
    if (!program) effects.push({ op: "unknown.program", target: node.name.value, span });
    for (const word of node.args) {
      if (word.type !== "Word" || !program?.operands || word.value.startsWith("-")) continue;
      effects.push({
        ...effectOn(program.operands, word.value, { where: use.where }, scene),
        program: node.name.value,
        span,
      });
    }
  };
  visit(script);
  return effects;
}
