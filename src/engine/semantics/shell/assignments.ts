import type { Assignment } from "unbash";
import { concat, type Value } from "#engine/semantics/value.ts";
import { runHook } from "./interpret.ts";
import { variable } from "./parameters.ts";
import type { Scope } from "./scope.ts";
import { expandText, expandWord } from "./words.ts";

/** Variables whose value later programs run or load. */
const LOADS_CODE = /^(?:LD_(?:PRELOAD|AUDIT)|DYLD_INSERT_LIBRARIES|BASH_ENV|PYTHONSTARTUP|PERL5OPT|GIT_EXEC_PATH)$/;
const HOLDS_COMMAND =
  /^(?:(?:GIT_|MAN|SYSTEMD_)?PAGER|(?:GIT_(?:SEQUENCE_)?)?EDITOR|VISUAL|GIT_(?:SSH(?:_COMMAND)?|EXTERNAL_DIFF|PROXY_COMMAND)|(?:GIT|SSH|SUDO)_ASKPASS|PROMPT_COMMAND|LESS(?:OPEN|CLOSE)|RSYNC_RSH)$/;
const LOADS_CODE_WITH =
  /^NODE_OPTIONS=.*(?:data:|(?:--require|--import|-r)[ =]\/)|^GIT_CONFIG_(?:KEY_\d+|PARAMETERS)=.*(?:alias|pager|command|editor|hook|fsmonitor|helper)/i;
const NAMES_REGISTRY = /^(?:(?:PIP|UV)_(?:EXTRA_)?INDEX_URL|UV_DEFAULT_INDEX|npm_config_registry)$/i;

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
  if (NAMES_REGISTRY.test(name)) scope.add("package.source", value);
  if (HOLDS_COMMAND.test(name)) runHook({ ...value, text: value.text.replace(/^\|/, "") }, scope);
  if (LOADS_CODE.test(name) || LOADS_CODE_WITH.test(`${name}=${value.text.slice(0, 1000)}`))
    scope.add("env.set", target, { tags: ["executes"], from: value.from });
}

/** Sets a variable from `NAME=value`. Returns false for any other text. */
export function assignText(word: Value, scope: Scope, exported: boolean): boolean {
  const name = /^[A-Za-z_]\w*(?==)/.exec(word.text)?.[0];
  if (name) setVariable(name, { ...word, text: word.text.slice(name.length + 1) }, scope, exported);
  return name !== undefined;
}
