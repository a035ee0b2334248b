import type { Cause } from "#engine/semantics/analysis.ts";
import { interpret, runHook } from "#engine/semantics/shell/interpret.ts";
import type { Scope } from "#engine/semantics/shell/scope.ts";
import { anyText, derive, readEscapes } from "#engine/semantics/value.ts";

const STRING = /"((?:[^"\\\n]|\\.)*)"?/g;

const writeTo = (path: string, scope: Scope, cause: Cause): void =>
  scope.analysis.write({ text: path }, derive(anyText("output"), [scope.stdin]), scope, cause);

/** Finds what an awk program runs, writes and connects to, by what stands around each of its strings. */
export function readAwk(code: string, scope: Scope, cause: Cause): void {
  const { span } = cause;
  const takesCommands = /\|\s?&?\s*getline/.test(code);
  for (const { 0: whole, 1: body = "", index } of code.matchAll(STRING)) {
    const text = readEscapes(body);
    const before = code.slice(Math.max(0, index - 80), index);
    const after = code.slice(index + whole.length, index + whole.length + 20);
    const [, host, port] = /^\/inet\d?\/\w+\/\d+\/([^/]+)\/(\d+)/.exec(text) ?? [];
    if (host) scope.add(takesCommands ? "net.shell" : "net.connect", { text: `tcp://${host}:${port}` }, cause);
    else if (/system\s*\(\s*$/.test(before))
      runHook({ text: /^\s*\)/.test(after) ? text : text + anyText("field"), span }, scope);
    else if (/[^|]\|&?\s*$/.test(before) || /^\s*\|&?\s*getline/.test(after)) runHook({ text, span }, scope);
    else if (/\bprintf?\b[^;{}()]*>\s*$/.test(before)) writeTo(text, scope, cause);
    else if (/getline[\w ]*<\s*$/.test(before)) scope.analysis.read({ text }, scope, cause);
  }
  if (/\bsystem\s*\(\s*[^"\s]/.test(code.replace(STRING, '""')))
    interpret("shell", derive(anyText("awk"), [scope.stdin]), scope.spawn([]), cause);
}

/** One command of a sed script after its addresses: a substitution, one that takes the rest of its line, or any other. */
const SED_COMMAND =
  /(?:[\s\d$,!~+;{}]|\/(?:[^/\\\n]|\\.)*\/?I?)*(?:[sy](.)(?:(?!\1)[^\\]|\\.)*\1?((?:(?!\1)[^\\]|\\.)*)\1?([gpiImMe\d]*)|([aicewWrR#])((?:[^\n\\]|\\.)*)|[^;\n]*)/gsy;

/** Finds the commands and flags of a sed script that run programs or touch other files. */
export function readSed(code: string, scope: Scope, cause: Cause): void {
  const run = (text: string): void => runHook({ text: text || anyText("line"), span: cause.span }, scope);
  for (const [, , replacement = "", flags, command, rest = ""] of code.matchAll(SED_COMMAND)) {
    if (flags?.includes("e")) run(replacement.replace(/&|\\\d/g, anyText("match")));
    else if (command === "e") run(rest.trim());
    else if (command === "w" || command === "W") writeTo(rest.trim(), scope, cause);
    else if (command === "r" || command === "R") scope.analysis.read({ text: rest.trim() }, scope, cause);
  }
}

/** AppleScript drives other applications, and may run shell commands. */
export function readAppleScript(code: string, scope: Scope, cause: Cause): void {
  for (const [, command = ""] of code.matchAll(/do (?:shell )?script\s+"((?:[^"\\]|\\.)*)/gi))
    runHook({ text: readEscapes(command), span: cause.span }, scope);
  if (!/^\s*(?:display notification|say|beep)\b.*$/.test(code))
    scope.add("device.control", { text: "osascript" }, cause);
}
