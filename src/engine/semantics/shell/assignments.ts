import type { Assignment } from "unbash";
import { concat, type Value } from "#engine/semantics/value.ts";
import { runHook } from "./interpret.ts";
import { holdsCommand, loadsCode, variable } from "./parameters.ts";
import type { Scope } from "./scope.ts";
import { expandText, expandWord } from "./words.ts";

export function assign(node: Assignment, scope: Scope, exported: boolean): void {
  const { name, value, append, index } = node;
  if (index) expandText(index, scope);
  const earlier = append || index ? (scope.get(name) ?? []) : [];
  if (value.type === "ArrayValue") {
    scope.set(name, [...earlier, ...value.elements.flatMap((word) => expandWord(word, scope))], exported);
    return;
  }
  const text = expandText(value, scope);
  if (index) scope.set(name, [...earlier, text], exported);
  else setVariable(name, append ? concat([...variable(name, scope), text]) : text, scope, exported);
}

/** Sets a variable, and judges those whose value other programs run or load. */
export function setVariable(name: string, value: Value, scope: Scope, exported: boolean): void {
  scope.set(name, [value], exported);
  const target = { text: name, span: value.span };
  if (
    name === "HISTFILE" ? /^(?:\/dev\/null)?$/.test(value.text) : /^HIST(?:FILE)?SIZE$/.test(name) && value.text === "0"
  )
    scope.add("log.erase", target);
  if (!value.text) return;
  if (holdsCommand(name)) runHook({ ...value, text: value.text.replace(/^\|/, "") }, scope);
  if (loadsCode(name) || (name === "NODE_OPTIONS" && /data:|--require[ =]\/|-r \//.test(value.text)))
    scope.add("env.set", target, { tags: ["executes"], from: value.from });
}

/** Sets a variable from `NAME=value`. Returns false for any other text. */
export function assignText(word: Value, scope: Scope, exported: boolean): boolean {
  const name = /^[A-Za-z_]\w*(?==)/.exec(word.text)?.[0];
  if (name) setVariable(name, { ...word, text: word.text.slice(name.length + 1) }, scope, exported);
  return name !== undefined;
}
