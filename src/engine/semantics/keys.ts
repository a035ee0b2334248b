import { parse } from "unbash";
import { interpret } from "./shell/interpret.ts";
import { invoke } from "./shell/invoke.ts";
import type { Scope } from "./shell/scope.ts";
import { anyText, type Value } from "./value.ts";

/** An answer to a prompt or a pager, such as `y`, `2` or `:wq`. */
const ANSWER = /^\s*:?[\w.@!-]*\s*$/;
const STATEMENT = /^\s*(?:select|insert|update|delete|drop|truncate|alter|create|flush(?:all|db))\b(?! +-)/i;
const CODE = /^\s*(?:import |from \S+ import |(?:const |let )?[\w.]+ += |[\w.]+\()/;

/** Applies the keys that edit a line, as a terminal does. */
function edited(typed: string): string {
  const chars: string[] = [];
  for (const char of typed.replace(/\r\n?/g, "\n")) {
    if (char === "\b" || char === "\x7f") chars.pop();
    else if (char === "\x15" || char === "\x03") chars.length = chars.lastIndexOf("\n") + 1;
    else if (char >= " " || char === "\n" || char === "\t") chars.push(char);
  }
  return chars.join("").replace(/\[20[01]~/g, "");
}

/** Judges input typed into a running program, which may be a shell, a prompt or another interpreter. */
export function readKeys(typed: Value, scope: Scope): void {
  const { analysis } = scope;
  const { effects } = analysis;
  const count = effects.length;
  const text = edited(typed.text);
  const code = { ...typed, text };
  const isCode = CODE.test(text);
  if (isCode) for (const language of ["python", "javascript"]) interpret(language, code, scope, {});
  const isSql = STATEMENT.test(text);
  if (isSql) interpret("sql", code, scope, {});
  if (isCode && parse(text).errors?.length && !text.trim().includes("\n")) return;

  interpret("shell", code, scope, {});
  // The shell lives on, so what is defined now may be called by any later input.
  for (const name of [...analysis.functions.keys(), ...analysis.aliases.keys()])
    invoke([{ ...code, text: name }, { text: anyText("argument") }], scope);
  if (isCode || isSql || text.split("\n").every((line) => ANSWER.test(line)))
    effects.push(...effects.splice(count).filter(({ op }) => op !== "unknown.program" && op !== "unknown.syntax"));
}
