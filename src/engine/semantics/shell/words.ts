import { type HereDocBody, parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { GLOB } from "#engine/semantics/places/globs.ts";
import { anyName, anyText, concat, derive, type Value } from "#engine/semantics/value.ts";
import { expandBraces } from "./braces.ts";
import { expandParameter, variable } from "./parameters.ts";
import type { Scope, Words } from "./scope.ts";
import { runScript, runSubstitutionsIn } from "./walk.ts";

const PLAIN = /^[^\\'"$`*?[{(~]*$/;
const POWERSHELL = /^[A-Za-z]:\\|\$env:/;

/** The arguments that a word becomes: after braces, `~`, variables, substitutions and splitting. */
export function expandWord(word: Word, scope: Scope): Words {
  const span = scope.spanOf(word);
  scope.analysis.spend(1);
  if (PLAIN.test(word.text)) return [{ text: word.text, span }];
  if (POWERSHELL.test(word.text) && word.text[0] !== "'") scope.add("unknown.syntax", { text: "PowerShell", span });

  const { parts } = word;
  if (!parts) return [{ text: withTilde(word.text, word.value, scope), span }];
  const brace = parts.find((part) => part.type === "BraceExpansion");
  const items = brace && expandBraces(brace.text);
  if (!brace || !items) return fieldsOf(parts, scope, true).map((field) => ({ ...field, span }));

  const inner = scope.fork();
  inner.origin = span;
  const before = word.text.slice(0, brace.pos - word.pos);
  const after = word.text.slice(brace.end - word.pos);
  return scope.analysis.nested(() => items.flatMap((item) => expandSource(before + item + after, inner)));
}

function expandSource(source: string, scope: Scope): Words {
  scope.analysis.spend(2 + (source.length >> 5));
  const command = parse(`: ${source.replace(/^#/, "\\#")}`).commands[0]?.command;
  if (command?.type !== "Command") return [{ text: anyText("braces") }];
  return command.suffix.flatMap((word) => (word.type === "Word" ? expandWord(word, scope) : []));
}

/** The one value of a word that is not split, as in an assignment or a here-document. */
export function expandText(word: Word | HereDocBody, scope: Scope): Value {
  const span = scope.spanOf(word);
  if (word.parts) return { ...concat(fieldsOf(word.parts, scope, false), " "), span };
  return { text: word.type === "Word" ? withTilde(word.text, word.value, scope) : word.text, span };
}

function withTilde(source: string, text: string, scope: Scope): string {
  // Bash also reads a tilde after `name=`, as in dd's `of=~/x`.
  const [whole, before, user] = (source.includes("~") && /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(source)) || [];
  if (!whole) return text;
  const name = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[user as string];
  const { home } = scope.analysis.scene.call.place;
  const theirs = home.endsWith(`/${user}`) ? home : user === "root" ? "/root" : `/home/${user}`;
  return (
    (before ?? "") + (typeof name === "string" ? concat(variable(name, scope)).text : theirs) + text.slice(whole.length)
  );
}

function fieldsOf(parts: readonly WordPart[], scope: Scope, splits: boolean): Words {
  const fields: Words = [];
  let pieces: Words = [];
  const endField = (): void => {
    if (pieces.length > 0) fields.push(concat(pieces));
    pieces = [];
  };

  const append = (part: WordPart, quoted: boolean): void => {
    if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
      if (part.parts.length === 0) pieces.push({ text: "" });
      for (const child of part.parts) append(child, true);
      return;
    }
    const literal = literalOf(part, scope);
    if (literal) {
      pieces.push(part === parts[0] ? { ...literal, text: withTilde(part.text, literal.text, scope) } : literal);
      return;
    }
    for (const [index, value] of expand(part, scope).entries()) {
      scope.analysis.spend(1 + (value.text.length >> 5));
      if (index > 0) endField();
      if (quoted) pieces.push(value);
      else
        for (const [position, text] of value.text.split(separatorsIn(scope)).entries()) {
          if (position > 0) endField();
          if (text) pieces.push({ ...value, text, glob: value.glob || GLOB.test(text) });
        }
    }
  };

  for (const part of parts) append(part, !splits);
  endField();
  return fields;
}

function separatorsIn(scope: Scope): RegExp {
  const separators = scope.get("IFS")?.[0]?.text;
  return separators ? new RegExp(`[${RegExp.escape(separators)}]+`) : /[ \t\n]+/;
}

function literalOf(part: WordPart, scope: Scope): Value | undefined {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return { text: part.value };
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      if (part.parts) runSubstitutionsIn(part, scope);
      return { text: part.type === "ExtendedGlob" ? "*" : part.text, glob: part.type !== "BraceExpansion" };
    default:
      return undefined;
  }
}

function expand(part: WordPart, scope: Scope): Words {
  if (part.type === "SimpleExpansion") return variable(part.text.slice(1), scope, scope.spanOf(part));
  if (part.type === "ParameterExpansion") return expandParameter(part, scope);
  if (part.type !== "CommandExpansion" && part.type !== "ProcessSubstitution") {
    runSubstitutionsIn(part, scope);
    return [{ text: anyName("number") }];
  }
  if (part.type === "CommandExpansion") return [substitute(part, scope)];
  if (part.operator === "<") return [{ text: scope.analysis.pipeFrom(substitute(part, scope)) }];
  // The command that this reads from has not run yet, so `>(…)` is given what flows into that command.
  const reader = scope.fork();
  reader.stdin = derive(anyText("input"), [scope.stdin]);
  substitute(part, reader);
  return [{ text: "/dev/stdout" }];
}

/** Runs `$(…)` and gives its output. */
export function substitute(part: Extract<SyntaxNode, { script: unknown }>, scope: Scope): Value {
  const inner = scope.fork();
  inner.captured = true;
  if (part.script?.source !== undefined) inner.origin = scope.spanOf(part);
  if (!part.script) scope.add("unknown.limit", { text: "nesting" });
  const output = part.script && runScript(part.script, inner);
  return output ? { ...output, text: output.text.trimEnd() } : { text: "" };
}
