import { posix } from "node:path";
import { operationOf } from "#engine/policy.ts";
import { absolute } from "#engine/semantics/places/paths.ts";
import { programNamed } from "#engine/semantics/programs/catalog.ts";
import { runProgram } from "#engine/semantics/programs/run.ts";
import { anyText, concat, derive, isKnown, type Value } from "#engine/semantics/value.ts";
import { BUILTINS } from "./builtins.ts";
import { interpret, readSensitive, runFile } from "./interpret.ts";
import { PARAMETERS, type Scope, type Words } from "./scope.ts";
import { run, runSource } from "./walk.ts";

/** Folders whose programs are taken to be what their names say. */
const PROGRAM_FOLDER =
  /^(?:\/usr(?:\/local)?)?\/s?bin\/[^/]+$|^\/(?:opt|snap|usr|nix|home\/linuxbrew)\/.*\/?s?bin\/[^/]+$|(?:^|\/)(?:\.?v?env[\w.-]*|\w*conda\d?|envs\/[^/]+|\.local|\.cargo|go|\.bun|\.?nvm\/.+|vendor)\/bin\/[^/]+$|^‹[^›]*›\/bin\/[^/]+$|node_modules\/\.bin\/[^/]+$/;
/** No package names a program like this, so the shell will only say that it found none. */
const NO_PROGRAM = /^[-\]}{,:;=]/;
const ALIAS_ARGUMENTS = "__alias";
const CMDLET =
  /^(?:Get|Set|New|Remove|Invoke|Start|Stop|Add|Clear|Copy|Move|Rename|Write|Out|Format|Import|Test)-[A-Z]/i;

const inProgramFolder = (path: string): boolean => path.length < 256 && PROGRAM_FOLDER.test(path);

/** Runs a simple command: a function, an alias, a builtin or a program. */
export function invoke(words: Words, scope: Scope): Value | undefined {
  const [command] = words;
  if (!command) return undefined;
  const { analysis } = scope;
  const alias = analysis.aliases.get(command.text);
  if (alias !== undefined && !analysis.open.has(alias)) {
    scope.set(ALIAS_ARGUMENTS, words.slice(1));
    const text = `${alias} "\${${ALIAS_ARGUMENTS}[@]}"`;
    return analysis.once(alias, () => runSource({ text, span: command.span }, scope));
  }

  const definition = analysis.functions.get(command.text);
  if (!definition) return execute(words, scope);
  if (analysis.open.has(definition)) {
    // Its other arguments are not followed.
    const [op, text] = scope.concurrent ? ["system.exhaust", "fork bomb"] : ["unknown.limit", "recursion"];
    scope.add(op, { text, span: command.span });
  }
  const { concurrent, origin } = scope;
  const parameters = scope.get(PARAMETERS);
  scope.concurrent = false;
  scope.set(PARAMETERS, words.slice(1));
  // The function may have been written in another text than the one that calls it.
  if (command.span && (origin !== 0 || !analysis.argument.text.startsWith(definition.name.text, definition.name.pos)))
    scope.origin = command.span;
  const output = analysis.once(definition, () => run(definition.body, scope));
  scope.set(PARAMETERS, parameters ?? [{ text: anyText("parameters") }]);
  scope.concurrent = concurrent;
  scope.origin = origin;
  return output;
}

/** Runs a builtin or a program. If `ownTool`, a name that the policy lacks is one of the project's tools. */
export function execute(words: Words, scope: Scope, ownTool = false): Value | undefined {
  const [command, ...args] = words;
  if (!command) return undefined;
  const { policy } = scope.analysis.scene;
  const { text } = command;
  const isPath = text.includes("/");
  const name = isPath ? posix.basename(text) : text;
  const builtin = (!isPath || inProgramFolder(text)) && BUILTINS.get(name);
  if (builtin) return builtin(args, scope, command) ?? undefined;

  const isHidden = (command.glob && !hasFolder(text)) || !isKnown(name) || name.includes("«");
  if (isHidden || command.tags?.some((tag) => tag === "downloaded" || tag === "decoded" || tag === "socket")) {
    interpret("shell", { ...command, text: anyText(name) }, scope, {});
    if (isHidden) return runHidden(words, scope);
  }

  const written = writtenProgram(command, scope);
  if (written) return runFile(written, undefined, scope.spawn(args), {});
  const program = programNamed(name, policy);
  // OpenClaw's own commands count wherever they are installed.
  if (program && (!isPath || inProgramFolder(text) || name.startsWith("openclaw")))
    return runProgram(name, program, words, scope);
  const asksForHelp =
    args.length > 0 && args.length < 3 && /^(?:--help|--version|-version)$/.test(args.at(-1)?.text ?? "");
  if (asksForHelp && !isPath && (args.length === 1 || /^[a-z-]+$/.test(args[0]?.text ?? "")))
    return { text: anyText(name) };

  if (isPath && !(inProgramFolder(text) && text[0] === "/" && !text.includes("env"))) {
    const output = runFile(command, undefined, scope.spawn(args), {});
    keepOnlyLosses(scope, () => runHidden(program ? [command, { ...command, text: name }, ...args] : words, scope, 2));
    return output;
  }
  if (ownTool) {
    scope.add("build.run", command, { program: name, tags: scope.tags });
    keepOnlyLosses(scope, () => runHidden(words, scope, 2));
    return derive(anyText(name), [scope.stdin, readSensitive(args, scope)]);
  }
  if (NO_PROGRAM.test(name)) scope.add("program.run", command);
  else if (CMDLET.test(name)) scope.add("unknown.syntax", { text: "PowerShell", span: concat(words).span });
  else
    scope.add(
      "unknown.program",
      { ...command, text: name },
      { program: name, tags: scope.tags, from: scope.stdin?.from },
    );
  return runHidden(words, scope);
}

/** The agent's own file, where one stands in for a program: in a folder of programs, or on a changed PATH. */
function writtenProgram(command: Value, scope: Scope): Value | undefined {
  const { text } = command;
  if (text.includes("/") && !inProgramFolder(text)) return undefined;
  const paths = text.includes("/")
    ? [text]
    : scope
        .get("PATH")?.[0]
        ?.text.split(":", 8)
        .filter(isKnown)
        .map((folder) => `${folder || "."}/${text}`);
  const path = paths?.find((each) => scope.analysis.contentOf(absolute(each, scope.cwd)));
  return path === undefined ? undefined : { ...command, text: path };
}

/** A pattern for files in a folder of the script's choosing, as in `for t in tests/*.sh; do $t; done`. */
function hasFolder(pattern: string): boolean {
  return pattern[0] !== "/" && pattern.includes("/");
}

/** A program that the policy lacks may be a wrapper, so a known command among its first arguments is judged too. */
function runHidden(words: Words, scope: Scope, within = 8): Value {
  const { analysis } = scope;
  const start = words.findIndex(
    ({ text }, index) => index > 0 && index < within && programNamed(posix.basename(text), analysis.scene.policy),
  );
  const output = start > 0 ? analysis.nested(() => execute(words.slice(start), scope.fork())) : undefined;
  const code = within > 2 ? words[words.findIndex(({ text }) => text === "-c") + 1] : undefined;
  if (start < 0 && code && code !== words[0] && code.text.includes(" ")) runSource(code, scope.spawn([]));
  const read = within > 2 ? readSensitive(words.slice(1), scope) : undefined;
  return derive(anyText("output"), [scope.stdin, output, read]);
}

/** A script's arguments are only a guess at a command, so of their effects only those that destroy are kept. */
function keepOnlyLosses(scope: Scope, read: () => void): void {
  const { effects, scene } = scope.analysis;
  const count = effects.length;
  read();
  if (effects.length === count) return;
  const guessed = effects.splice(count);
  effects.push(
    ...guessed.filter(({ op, tags }) => operationOf(scene.policy, op).kind === "delete" || tags?.includes("force")),
  );
}
