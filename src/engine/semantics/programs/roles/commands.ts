import { posix } from "node:path";
import { readKeys } from "#engine/semantics/keys.ts";
import { absolute } from "#engine/semantics/places/paths.ts";
import { programNamed } from "#engine/semantics/programs/catalog.ts";
import type { Invocation, RoleReader } from "#engine/semantics/programs/invocation.ts";
import { assignText } from "#engine/semantics/shell/assignments.ts";
import { interpret, readSensitive, runFile, runHook } from "#engine/semantics/shell/interpret.ts";
import { execute } from "#engine/semantics/shell/invoke.ts";
import { PARAMETERS, type Scope, type Words } from "#engine/semantics/shell/scope.ts";
import { anyText, concat, isKnown, split, union, type Value } from "#engine/semantics/value.ts";
import { runFind } from "./find.ts";
import { runTask } from "./tasks.ts";

const FETCHING_RUNNERS = ["npx", "pnpx", "bunx", "uvx", "pipx"];

/** The scope of a program that another one starts. */
export function innerScope(call: Invocation): Scope {
  const scope = call.scope.fork();
  scope.tags = union(
    scope.tags,
    call.line.tags?.filter((tag) => tag === "elevated" || tag === "background"),
  );
  return scope;
}

function wrap(words: Words, call: Invocation, ownTool = false): void {
  const scope = innerScope(call);
  const start = words.findIndex((word) => word.text !== "--" && !assignText(word, scope, true));
  call.ranCode = true;
  if (start >= 0) call.output = scope.analysis.nested(() => execute(words.slice(start), scope, ownTool));
}

function code(language: string): RoleReader {
  return {
    stage: "run",
    apply: (value, call) => {
      const scope = innerScope(call).spawn(call.parameters);
      // After `sh -c code`, the first argument is $0.
      if (language === "shell" && call.parameters.length > 0) {
        scope.set("0", call.parameters.slice(0, 1));
        scope.set(PARAMETERS, call.parameters.slice(1));
      }
      call.ranCode = true;
      const output = interpret(language, value, scope, { program: call.name });
      if (language === "shell") call.output = output;
      else if (output) call.inputs.push(output);
    },
  };
}

function maybePath(isShown: boolean): RoleReader {
  return {
    stage: "read",
    apply: (value, call) => {
      const read = readSensitive([value], call.scope, isShown);
      if (read) call.inputs.push(read);
    },
  };
}

/** Runs the rest once for the items on standard input, as `xargs` does. */
function runForEach(first: Value, call: Invocation): void {
  const found = call.line.settings.output === "paths" ? call.listing() : undefined;
  const input = found ?? call.inputs[0] ?? call.scope.stdin ?? { text: anyText("input") };
  const [words, listed] = splitAt([first, ...call.line.rest], ":::");
  const marker =
    call.notes.get("placeholder")?.[0]?.text ?? (words.some(({ text }) => text.includes("{}")) ? "{}" : "");
  const items = listed ?? split({ ...input, file: undefined }, marker || input.glob ? /[\n\0]/ : /[\s\0]+/);
  call.ownScope().stdin = undefined;
  const template = words.length === 1 && first.text.includes(" ") ? split(first, " ") : words;
  for (const filled of marker ? items.map((item) => fill(template, marker, item)) : [template.concat(items)])
    wrap(filled, call);
}

function splitAt(words: Words, separator: string): [Words, Words | undefined] {
  const index = words.findIndex(({ text }) => text === separator);
  return index < 0 ? [words, undefined] : [words.slice(0, index), words.slice(index + 1)];
}

export function fill(words: Words, marker: string, item: Value): Words {
  return words.map((word) =>
    word.text.includes(marker) ? { ...item, text: word.text.split(marker).join(item.text), span: word.span } : word,
  );
}

const LANGUAGES = [
  "shell",
  "python",
  "javascript",
  "perl",
  "ruby",
  "php",
  "lua",
  "sql",
  "sed",
  "awk",
  "applescript",
  "patch",
];

/** Roles for wrappers and interpreters. */
export const COMMAND_ROLES: Record<string, RoleReader> = {
  ...Object.fromEntries(LANGUAGES.map((language) => [language, code(language)])),
  text: { stage: "prepare", apply: () => {} },
  name: { stage: "prepare", apply: (value, call) => void call.names.push(value) },
  parameter: { stage: "prepare", apply: (value, call) => void call.parameters.push(value) },
  placeholder: { stage: "prepare", apply: (value, call) => call.note("placeholder", value) },
  assignment: { stage: "prepare", apply: (value, call) => void assignText(value, call.ownScope(), true) },
  folder: {
    stage: "prepare",
    apply: ({ text }, call) => {
      const scope = call.ownScope();
      scope.cwd = absolute(text, scope.cwd);
    },
  },
  hook: { stage: "read", apply: (value, call) => runHook(value, call.scope) },
  argument: maybePath(false),
  shown: maybePath(true),
  command: { stage: "run", apply: (value, call) => wrap([value, ...call.line.rest], call) },
  tool: {
    stage: "run",
    apply: (value, call) => {
      if (/^(?:https?|git\+\w+|github):/.test(value.text)) return call.act("package.install", value, ["url"]);
      const name = value.text.replace(/(?<=.)(?:@|==).*/, "").replace(/^@[\w-]+\//, "");
      const isScript = /\.(?:py|[cm]?[jt]s)$/.test(name);
      // A runner fetches what the project lacks, so it matters who named a tool that the policy does not know.
      const isUnknown = /^[\w-]+$/.test(name) && !programNamed(name, call.scope.analysis.scene.policy);
      if (isUnknown && FETCHING_RUNNERS.includes(call.name)) call.act("package.install", { ...value, text: name });
      const runner = isScript ? [{ text: name.endsWith(".py") ? "python" : "node", span: value.span }] : [];
      wrap([...runner, { ...value, text: name }, ...call.line.rest], call, true);
    },
  },
  line: {
    stage: "run",
    apply: (value, call, role) => code("shell").apply(concat([value, ...call.line.rest], " "), call, role),
  },
  script: {
    stage: "run",
    apply: (value, call) => {
      const { line, scope, name } = call;
      const entry = /(?:^|\/)(openclaw(?:-guard)?)(?:\.mjs|\/dist\/(?:cli\/)?(?:index|entry)\.m?js)?$/.exec(
        value.text,
      )?.[1];
      if (entry && programNamed(entry, scope.analysis.scene.policy))
        return wrap([{ ...value, text: entry }, ...line.rest], call);
      if (call.ranCode) return;
      call.ranCode = true;
      if (value.text.includes("://") && isKnown(posix.dirname(value.text))) {
        call.connect("net.fetch", value);
        interpret(line.settings.language ?? "shell", call.output ?? value, scope, call.cause());
      } else call.output = runFile(value, line.settings.language, innerScope(call).spawn(line.rest), { program: name });
    },
  },
  /** A script if it names a file, and otherwise a task. */
  runnable: {
    stage: "run",
    apply: (value, call) =>
      /\.[cm]?[jt]sx?$|:\/\//.test(value.text)
        ? wrap([{ ...value, text: "node" }, value, ...call.line.rest], call)
        : runTask(value, call),
  },
  /** Keys that are typed into another terminal. */
  keys: {
    stage: "run",
    apply: (value, call) => {
      const keys = [value, ...call.line.rest].map((key) =>
        /^(?:Enter|C-m)$/.test(key.text) ? { ...key, text: "\n" } : key,
      );
      readKeys(concat(keys.filter(({ text }) => !/^[CM]-.$/.test(text))), innerScope(call));
    },
  },
  located: { stage: "run", apply: (value, call) => wrap([{ ...value, text: "which" }, value], call) },
  each: { stage: "run", apply: runForEach },
  find: { stage: "run", apply: (value, call) => runFind([value, ...call.line.rest], call) },
  task: { stage: "run", apply: (value, call) => runTask(value, call) },
};
