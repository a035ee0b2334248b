import { absolute } from "#engine/semantics/places/paths.ts";
import { DRY_RUN } from "#engine/semantics/programs/catalog.ts";
import type { Invocation } from "#engine/semantics/programs/invocation.ts";
import { runSource } from "#engine/semantics/shell/walk.ts";
import type { Value } from "#engine/semantics/value.ts";
import { innerScope } from "./commands.ts";

/** The commands behind a script of a package.json. It may be only the part of the file that the agent edited. */
function packageScripts(manifest: string, task: string): string[] {
  const entry = new RegExp(`"(?:pre|post)?${RegExp.escape(task)}"\\s*:\\s*("(?:[^"\\\\\\n]|\\\\["\\\\nt/])*")`, "g");
  return Array.from(manifest.matchAll(entry), ([, json]) => JSON.parse(json?.replace(/\p{Cc}/gu, " ") ?? '""'));
}

/** The recipes that make would run for a goal, or for the first one, with plain variables filled in. */
function recipes(makefile: string, goals: string[]): string[] {
  const variables = new Map([
    ["MAKE", "make"],
    ["RM", "rm -f"],
    ["CC", "cc"],
    ["CXX", "c++"],
  ]);
  const rules = new Map<string, { needs: string[]; lines: string[] }>();
  const expand = (text: string): string =>
    text.replace(/\$(?:\$|[({](\w+)[)}]|\(shell |\([^()\n]*\)|[@<^*?])/g, (whole, name?: string) => {
      if (name) return variables.get(name)?.slice(0, 1000) ?? (name === "HOME" ? "$HOME" : "«variable»");
      return whole === "$$" ? "$" : whole === "$(shell " ? "$(" : "«file»";
    });

  let lines: string[] = [];
  for (const line of makefile.replaceAll("\\\n", " ").split("\n")) {
    const [, name, value] = /^(\w+)\s*[:?]?=\s*(.*)/.exec(line) ?? [];
    if (line[0] === "\t") lines.push(line.replace(/^[\s@+-]+/, ""));
    else if (name) variables.set(name, expand(value ?? ""));
    else if (/^[^#.\s][^:=]*:/.test(line)) {
      const [targets = "", needs = ""] = expand(line).split(":");
      lines = [];
      for (const target of targets.trim().split(/\s+/)) rules.set(target, { needs: needs.trim().split(/\s+/), lines });
    }
  }
  const reached = new Set(goals.length > 0 ? goals : rules.keys().take(1));
  for (const goal of reached) for (const need of rules.get(goal)?.needs ?? []) reached.add(need);
  return [...reached].flatMap((goal) => rules.get(goal)?.lines.map(expand) ?? []);
}

/** Judges a task of the project by its commands, where the agent itself wrote them. */
export function runTask(task: Value, call: Invocation): void {
  const { analysis, cwd } = call.scope;
  const isMake = call.name.endsWith("make");
  const file = absolute(call.notes.get("taskfile")?.[0]?.text ?? (isMake ? "Makefile" : "package.json"), cwd);
  const written = analysis.contentOf(file)?.text;
  if (!written || (isMake && call.line.tags?.includes(DRY_RUN))) return;
  analysis.spend(written.length >> 5);
  const goals = [task, ...call.line.rest].map(({ text }) => text).filter((text) => /^\w[^=]*$/.test(text));
  const count = analysis.effects.length;
  analysis.once(`${file} ${task.text}`, () => {
    for (const text of isMake ? recipes(written, goals) : packageScripts(written, task.text))
      runSource({ text, span: task.span ?? call.span }, innerScope(call).spawn([]));
  });
  // A project's tasks run its own tools, which the policy cannot be expected to list.
  const understood = analysis.effects
    .splice(count)
    .filter(({ op }) => op === "unknown.limit" || !op.startsWith("unknown."));
  analysis.effects.push(...understood);
}
