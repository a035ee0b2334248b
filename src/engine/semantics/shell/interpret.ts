import { posix } from "node:path";
import { type Cause, LimitReached } from "#engine/semantics/analysis.ts";
import { readCode } from "#engine/semantics/code/read.ts";
import { readPatch } from "#engine/semantics/patch.ts";
import { absolute } from "#engine/semantics/places/paths.ts";
import { programNamed } from "#engine/semantics/programs/catalog.ts";
import { classOfSource } from "#engine/semantics/targets.ts";
import { anyText, derive, hasTag, isOpaque, union, type Value } from "#engine/semantics/value.ts";
import { LIMITS } from "#model/limits.ts";
import { execute } from "./invoke.ts";
import { SOURCED } from "./parameters.ts";
import { PARAMETERS, type Scope, type Words } from "./scope.ts";
import { runSource } from "./walk.ts";

const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/;
const SHEBANG = /^#!\s*(?:\S*\/env\s+(?:-\S+\s+)*)?(\S+)/;
const EXTENSIONS: Record<string, string> = { ".py": "python", ".js": "javascript", ".mjs": "javascript" };

const foreignTags = (code: Value | undefined): string[] =>
  code?.tags?.filter((tag) => tag === "downloaded" || tag === "decoded") ?? [];

/** Judges text that is run as code: by where it came from, and by what it does as far as it can be seen. */
export function interpret(language: string, code: Value, scope: Scope, cause: Cause): Value | undefined {
  const { program, span = code.span } = cause;
  // Fetched or unpacked text in a query or a filter is nearly always a value, or a dump that is being loaded.
  const isData = language === "sql" || ((language === "sed" || language === "awk") && !isOpaque(code.text));
  const foreign = isData ? [] : foreignTags(code);
  const about = { program, span, from: code.from, tags: union(scope.tags, foreign) };
  if (hasTag(code, "socket")) {
    const address = code.from?.find((source) => source.includes("://")) ?? anyText("socket");
    scope.add("net.shell", { text: address }, { ...about, from: undefined });
  } else if (foreign.length > 0) scope.add("code.run", { text: language }, about);
  if (!isOpaque(code.text)) return readText(language, code, scope, program);

  // A named pipe is read before the command that feeds it is seen, so the output may be that of an open shell.
  const output = { text: anyText(language), tags: ["shell"] };
  if (foreign.length > 0 || hasTag(code, "socket")) return output;
  if (code.file) return { ...runFile({ text: code.file, span }, language, scope, cause), ...output };
  if (language === "sql") scope.add("db.write", { text: program ?? language }, about);
  else scope.add("unknown.code", { text: code.text.trim() }, about);
  return output;
}

function readText(language: string, code: Value, scope: Scope, program: string | undefined): Value | undefined {
  if (code.text.length > LIMITS.code) throw new LimitReached("code");
  if (language === "patch") return void readPatch(code, scope);
  return language === "shell" ? runSource(code, scope) : readCode(language, code, scope, program);
}

/** Judges a command that a setting makes another program run, such as a pager. */
export function runHook(command: Value, scope: Scope): void {
  const inner = scope.spawn([]);
  inner.stdin = { text: anyText("input") };
  interpret("shell", command, inner, {});
}

/** Runs a file. What the agent wrote into it is judged; any other file is judged by where it lies. */
export function runFile(path: Value, language: string | undefined, scope: Scope, cause: Cause): Value | undefined {
  const { analysis } = scope;
  if (STANDARD_INPUT.test(path.text)) return runInput(language ?? "shell", scope, cause);
  const piped = path.text.startsWith("/dev/fd/") && analysis.contentOf(path.text);
  if (piped) return interpret(language ?? "shell", { ...piped, span: path.span }, scope, cause);

  const parameters = scope.get(PARAMETERS) ?? [];
  const isSourced = cause.program === "source" || cause.program === ".";
  // The secret variables that are used after a file of settings was sourced carry its data.
  const isSettings = isSourced && /(?:^|\/)\.?env(?:\.[\w.]+)?$|\.env$/.test(path.text);
  const [effect] = scope.add("script.run", path, { ...cause, tags: union(scope.tags, cause.tags) });
  if (!effect) return undefined;
  if (isSettings) scope.set(SOURCED, [{ text: "", from: [effect.target] }], true);
  const given = readSensitive(parameters, scope);
  const unseen = derive(anyText("output"), [scope.stdin, given]);
  const content = effect.where && effect.where !== "sandbox" ? undefined : analysis.contentOf(effect.target);
  if (!content) return unseen;

  const foreign = foreignTags(content);
  if (foreign.length > 0) Object.assign(effect, { tags: union(effect.tags, foreign), from: content.from });
  // A copy of a program is still that program.
  if (!language && content.file && /\/s?bin\//.test(content.file) && isOpaque(content.text))
    return analysis.once(effect.target, () => execute([{ ...path, text: content.file ?? "" }, ...parameters], scope));
  const spoken = language ?? languageOf(effect.target, content.text, scope);
  if (isOpaque(content.text) || !spoken) return unseen;
  if (!isSourced) scope.set("0", [{ text: absolute(path.text, scope.cwd) }]);
  const code = { text: content.text, span: content.span ?? path.span };
  return analysis.once(effect.target, () => readText(spoken, code, scope, cause.program)) ?? unseen;
}

/** Runs what arrives on standard input. With none, the interpreter waits to be typed into. */
export function runInput(language: string, scope: Scope, cause: Cause): Value | undefined {
  const code = scope.stdin;
  scope.stdin = undefined;
  if (code) return interpret(language, code, scope, cause);
  scope.add("code.run", { text: language }, { ...cause, tags: scope.tags });
  return { text: anyText(language), tags: ["shell"] };
}

function languageOf(path: string, text: string, { analysis }: Scope): string | undefined {
  const interpreter = SHEBANG.exec(text)?.[1];
  if (!interpreter) return EXTENSIONS[posix.extname(path)] ?? "shell";
  return programNamed(posix.basename(interpreter), analysis.scene.policy)?.settings.language;
}

/** Arguments whose use is unknown count as read where they name credentials or the guard's files. A project's
 * secrets are handed to its tools all the time, so they count only for a program that shows what it reads. */
export function readSensitive(args: Words, scope: Scope, isShown = false): Value | undefined {
  let read: Value | undefined;
  for (const word of args) {
    if (!(isShown || word.text.includes("/")) || word.text.includes("\n")) continue;
    const text = word.text.replace(isShown ? /^[\w~^@{}/-]*:/ : /^-[\w-]+=/, "");
    const found = classOfSource(absolute(text, scope.cwd), scope.analysis.scene);
    if (found === "credentials" || found === "guard" || (isShown && found === "project-secrets"))
      read = derive("", [read, scope.analysis.read({ ...word, text }, scope, { tags: scope.tags })]);
  }
  return read;
}
