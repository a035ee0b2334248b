import type { Scope } from "#engine/semantics/shell/scope.ts";
import { anyText, derive, type Value } from "#engine/semantics/value.ts";
import { readAppleScript, readAwk, readSed } from "./filters.ts";
import { Program } from "./program.ts";
import { Reader } from "./reader.ts";
import { readSql } from "./sql.ts";

const SMALL_LANGUAGES = { sql: readSql, awk: readAwk, sed: readSed, applescript: readAppleScript };
/** Code with none of these words has no call that matters, and is not tokenised. */
const MAY_ACT =
  /open|[pP]ath|\bos\b|shutil|subprocess|exec|eval|system|spawn|\bpty|[sS]ock|request|pickle|http|fetch|require|import|fs\b|File|file_|unlink|tree|Function|Deno|Bun|passthru|Sync|child_|[`~]|[%q]x|["']\//;
const FORKS_FOR_EVER =
  /\bfork\b(?:\(\))?\s+while\s+(?:fork|1|true)|while ?\(?(?:True|true|1)\)? ?[:{]\s*(?:os\.)?fork\b|loop\s*\{\s*fork\b/;

/** Judges code in any language but the shell's, and gives what it may print. */
export function readCode(language: string, code: Value, outer: Scope, interpreter: string | undefined): Value {
  const { analysis } = outer;
  const { text } = code;
  const scope = outer.fork();
  const cause = { program: interpreter, span: code.span, tags: scope.tags };
  const count = analysis.effects.length;
  analysis.spend(text.length >> 5);

  if (Object.hasOwn(SMALL_LANGUAGES, language)) SMALL_LANGUAGES[language as "sql"](text, scope, cause);
  else {
    if (interpreter) scope.add("code.run", { text: language }, cause);
    if (text.includes("fork") && FORKS_FOR_EVER.test(text)) scope.add("system.exhaust", { text: "fork bomb" }, cause);
    if (MAY_ACT.test(text)) {
      const program = new Program(language, scope, interpreter);
      scope.enter(code);
      analysis.nested(() => new Reader(text, program).sequence());
      program.functions.settleAll();
      const opensShell = analysis.effects
        .slice(count)
        .some(({ op, target }) => op === "code.run" && target === "shell");
      if (program.socket && opensShell) scope.add("net.shell", program.socket, cause);
    }
  }
  const from = analysis.effects.slice(count).flatMap(({ op, target }) => (op === "file.read" ? target : []));
  return derive(anyText(language), [outer.stdin, { text: "", from }]);
}
