import {
  type Command,
  type CompoundList,
  type For,
  forEachChild,
  type If,
  type ParsedScript,
  type Pipeline,
  parse,
  type Select,
  type SyntaxNode,
} from "unbash";
import { anyText, concat, union, type Value } from "#engine/semantics/value.ts";
import type { Span } from "#model/trace.ts";
import { assign } from "./assignments.ts";
import { invoke } from "./invoke.ts";
import { redirected } from "./redirects.ts";
import { PARAMETERS, type Scope, type Words } from "./scope.ts";
import { expandText, expandWord, substitute } from "./words.ts";

type Output = Value | undefined;

/** Reads shell source in `scope`, and gives what it prints. */
export function runSource(source: Value, scope: Scope): Output {
  const { origin } = scope;
  scope.analysis.spend(source.text.length >> 5);
  scope.enter(source);
  const output = runScript(parse(source.text), scope);
  scope.origin = origin;
  return output;
}

export function runScript(script: ParsedScript, scope: Scope): Output {
  const [error] = script.errors ?? [];
  const span = error && scope.spanOf({ pos: Math.min(error.pos, script.end), end: script.end });
  if (error) scope.add("unknown.syntax", { text: error.message.slice(0, 80), span });
  // The shell runs the lines before a fault, so they are still judged.
  return scope.analysis.nested(() => runAll(script.commands, scope));
}

/** Finds the commands inside arithmetic, tests and patterns. */
export function runSubstitutionsIn(node: SyntaxNode, scope: Scope): void {
  const pending = [node];
  for (const parent of pending)
    forEachChild(parent, (child) => void ("script" in child ? substitute(child, scope) : pending.push(child)));
  scope.analysis.spend(pending.length);
}

function runAll(nodes: readonly SyntaxNode[], scope: Scope): Output {
  return gather(
    nodes.map((node) => run(node, scope)),
    scope,
  );
}

function gather(outputs: Output[], scope: Scope): Output {
  if (outputs.length === 1 || !scope.captured) return outputs[0];
  const printed = outputs.filter((output) => output !== undefined);
  scope.analysis.spend(printed.reduce((sum, { text, from }) => sum + (text.length >> 5) + (from?.length ?? 0), 0));
  return printed.length > 0 ? concat(printed) : undefined;
}

/** Reads each of several paths, of which one is taken. */
function runEither(paths: (readonly SyntaxNode[])[], scope: Scope): Output {
  const forks = paths.map(() => scope.fork());
  const outputs = scope.analysis.nested(() => forks.map((fork, index) => runAll(paths[index] ?? [], fork)));
  scope.join(forks);
  return gather(outputs, scope);
}

export function run(node: SyntaxNode, scope: Scope): Output {
  switch (node.type) {
    case "Command":
      return scope.analysis.branched
        ? withEachCandidate(scope, (fork) => runCommand(node, fork))
        : runCommand(node, scope);
    case "Statement": {
      if (!node.background) return run(node.command, scope);
      const job = scope.fork();
      job.tags = union(scope.tags, ["background"]);
      job.concurrent = true;
      return run(node.command, job);
    }
    case "Pipeline":
      return runPipeline(node, scope);
    case "AndOr": {
      const [first, ...rest] = node.commands;
      const output = first && run(first, scope);
      // After `a && b`, b can count on a. Across `||` any of the commands may have been left out.
      const tail = node.operators.includes("||")
        ? rest.map((command) => runEither([[command], []], scope))
        : [runEither([rest, []], scope)];
      return gather([output, ...tail], scope);
    }
    case "CompoundList":
      return runAll(node.commands, scope);
    case "BraceGroup":
      return scope.analysis.nested(() => run(node.body, scope));
    case "Subshell":
    case "Coproc":
      return scope.analysis.nested(() => run(node.body, scope.fork()));
    case "Redirected":
      return redirected(node.redirects, scope, () => run(node.command, scope));
    case "If":
      return runIf(node, scope);
    case "Case":
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) expandText(word, scope);
      return runEither([...node.items.map((item) => [item.body]), []], scope);
    case "For":
    case "Select":
      return runFor(node, scope);
    case "While":
      return runLoop([node.clause, node.body], scope);
    case "ArithmeticFor":
      for (const part of [node.initialize, node.test, node.update]) if (part) runSubstitutionsIn(part, scope);
      return runLoop([node.body], scope);
    case "Function":
      scope.analysis.functions.set(node.name.value, node);
      return undefined;
    default:
      runSubstitutionsIn(node, scope);
      return undefined;
  }
}

function runPipeline({ commands }: Pipeline, scope: Scope): Output {
  if (commands.length < 2) return runAll(commands, scope);
  let flow = scope.stdin;
  for (const command of commands) {
    const stage = scope.fork();
    stage.stdin = flow;
    stage.concurrent = true;
    stage.captured ||= command !== commands.at(-1);
    flow = run(command, stage) ?? { text: "" };
  }
  return flow;
}

function runIf(node: If, scope: Scope): Output {
  const arms = [node, ...node.elif];
  for (const { clause } of arms) run(clause, scope);
  return runEither([...arms.map((arm) => [arm.then]), node.else ? [node.else] : []], scope);
}

function runFor({ name, wordlist, body }: For | Select, scope: Scope): Output {
  const items = wordlist?.flatMap((word) => expandWord(word, scope)) ?? scope.get(PARAMETERS);
  const outputs = (items ?? [{ text: anyText(name.value) }]).map((item) => {
    scope.set(name.value, [item]);
    return scope.analysis.nested(() => run(body, scope));
  });
  return gather(outputs, scope);
}

/** A second round shows what the first one's assignments lead to. */
function runLoop(parts: CompoundList[], scope: Scope): Output {
  const round = scope.fork();
  const output = scope.analysis.nested(() => runAll(parts, round));
  if (scope.join([round, scope.fork()])) runEither([parts, []], scope);
  return output;
}

/** Reads a command once for each value that its variables may have. */
function withEachCandidate(scope: Scope, read: (fork: Scope) => Output): Output {
  const choice = { index: 0, count: 1 };
  const forks: Scope[] = [];
  const outputs: Output[] = [];
  do {
    const fork = scope.fork();
    fork.choice = choice;
    forks.push(fork);
    outputs.push(read(fork));
  } while (++choice.index < choice.count);
  scope.join(forks);
  return gather(outputs, scope);
}

function runCommand(node: Command, outer: Scope): Output {
  const words: Words = node.name ? expandWord(node.name, outer) : [];
  // Assignments before a program hold for that program only.
  const scope = node.name && node.prefix.length > 0 ? outer.fork() : outer;
  let redirects = false;
  for (const item of node.suffix) {
    if (item.type === "Word") for (const word of expandWord(item, outer)) words.push(word);
    else if (item.type === "Assignment" && words[0]?.text === "alias" && item.value.type === "Word")
      outer.analysis.aliases.set(item.name, expandText(item.value, outer).text);
    else if (item.type === "Assignment") assign(item, outer, words[0]?.text === "export" || hasExportFlag(words));
    else redirects = true;
  }
  for (const item of node.prefix) {
    if (item.type === "Assignment") assign(item, scope, scope !== outer);
    else redirects = true;
  }
  // `read` assigns in the shell itself, even as `IFS= read`.
  const target = words[0]?.text === "read" ? outer : scope;

  // With no program, as in `$(< file)`, the input is passed on.
  const output = redirects
    ? redirected(node.redirects, target, () => (node.name ? invoke(words, target) : target.stdin))
    : invoke(words, target);
  if (output?.from && !outer.captured) noteShownSecrets(output, scope.spanOf(node), scope);
  return output;
}

/** To use a secret variable is ordinary. To print it hands it to the model. */
function noteShownSecrets({ text, from = [] }: Value, span: Span, scope: Scope): void {
  for (const source of from)
    if (source[0] === "$" && source !== "$*" && text.includes(anyText(source)))
      scope.add("credential.read", { text: source, span });
}

function hasExportFlag(words: Words): boolean {
  return words.some(({ text }) => /^-\w*x/.test(text));
}
