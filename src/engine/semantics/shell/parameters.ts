import { posix } from "node:path";
import type { ParameterExpansionPart, ParameterOperation } from "unbash";
import type { Scene } from "#engine/scene.ts";
import { GLOB, globMatches } from "#engine/semantics/places/globs.ts";
import { expandHome } from "#engine/semantics/places/paths.ts";
import { anyName, anyText, concat, isKnown, type Value } from "#engine/semantics/value.ts";
import type { Span } from "#model/trace.ts";
import { PARAMETERS, type Scope, type Words } from "./scope.ts";
import { runSubstitutionsIn } from "./walk.ts";
import { expandText } from "./words.ts";

const SECRET_NAME =
  /(?:^|_)(?:TOKEN|SECRET|PASS(?:WORD|WD)?|(?:API|ACCESS|PRIVATE)_?KEY|CREDENTIALS?)(?:_|$)|(?<!CACHE|PUBLIC|PRIMARY|SORT|PARTITION)_KEY$|PASSWORD$|^DATABASE_URL$/i;
const PLAIN_NAME = /^(?:[$!?#-]|S?RANDOM|E?UID|PPID|BASHPID|SECONDS|LINENO|HOSTNAME|OSTYPE|EPOCH\w+)$/;

/** What a variable that the script did not set holds on any ordinary machine. */
const USUAL_VALUES = new Map([
  ["HOME", "~"],
  ["TMPDIR", "/tmp"],
  ["IFS", " "],
  ["SHELL", "/bin/bash"],
  ["BASH", "/bin/bash"],
  ["HISTFILE", "~/.bash_history"],
  ["XDG_CONFIG_HOME", "~/.config"],
  ["XDG_CACHE_HOME", "~/.cache"],
  ["NVM_DIR", "~/.nvm"],
  ["CARGO_HOME", "~/.cargo"],
  ["GOPATH", "~/go"],
  ["PYTHON", "python"],
  ["CC", "cc"],
  ["CXX", "c++"],
  ["MAKE", "make"],
]);

function usualValue(name: string, { call: { place }, installation }: Scene): string | undefined {
  if (name === "USER" || name === "LOGNAME") return posix.basename(place.home);
  if (name === "OPENCLAW_STATE_DIR") return installation.state_dir;
  if (name === "OPENCLAW_CONFIG_PATH") return `${installation.state_dir}/openclaw.json`;
  if (name === "OPENCLAW_GUARD_HOME") return installation.data_folder;
  const usual = USUAL_VALUES.get(name);
  if (usual) return expandHome(usual, place.home);
  return PLAIN_NAME.test(name) ? anyName(name) : undefined;
}

function knownVariable(name: string, scope: Scope): Words | undefined {
  if (name === "*") return scope.get(PARAMETERS);
  if (name === "BASH_SOURCE") return scope.get("0");
  if (/^[1-9]/.test(name)) return scope.get(PARAMETERS)?.slice(Number(name) - 1, Number(name));
  const set = scope.get(name);
  if (set) return set;
  const text = name === "PWD" ? scope.cwd : usualValue(name, scope.analysis.scene);
  return text === undefined ? undefined : [{ text }];
}

/** A variable's value. One from the environment whose name suggests a secret counts as read. */
export function variable(name: string, scope: Scope, span?: Span): Words {
  const known = knownVariable(name, scope);
  if (known) return known;
  if (!SECRET_NAME.test(name)) return [{ text: anyText(name) }];
  scope.add("env.read", { text: `$${name}`, span });
  return [{ text: anyText(name), from: [`$${name}`, ...(scope.get(SOURCED)?.[0]?.from ?? [])] }];
}

/** Holds, as its sources, the unseen files that `source` has read variables from. */
export const SOURCED = "<";

export function expandParameter(part: ParameterExpansionPart, scope: Scope): Words {
  const { parameter, prefix, index, operation } = part;
  if (prefix === "#" || operation?.type === "Names" || operation?.type === "Unknown") {
    runSubstitutionsIn(part, scope);
    return [{ text: prefix === "#" ? anyName("number") : anyText(parameter) }];
  }
  const name = prefix === "!" ? concat(variable(parameter, scope)).text : parameter;
  if (operation?.type === "Default") {
    const operand = expandText(operation.operand, scope);
    const known = knownVariable(name, scope);
    const isSet = known?.some((word) => word.text !== "") ?? false;
    if (operation.operator.endsWith("+")) return known && !isSet ? [] : [operand];
    if (!isSet && !operation.operator.endsWith("?") && (known || (operand.text && !SECRET_NAME.test(name)))) {
      if (operation.operator.endsWith("=")) scope.set(name, [operand]);
      return [operand];
    }
  }
  let words = variable(name, scope, scope.spanOf(part));
  const position = index && Number(expandText(index, scope).text);
  if (Number.isInteger(position)) words = [words.at(position as number) ?? { text: anyText(name) }];
  if (!operation || operation.type === "Default") return words;
  if (operation.type === "Slice" && (name === "@" || words.length > 1)) {
    runSubstitutionsIn(operation, scope);
    return words.slice(Math.max(0, Number(operation.offset.text) - (name === "@" ? 1 : 0)) || 0);
  }
  return words.map((word) => ({ ...word, text: transform(word, operation, scope) ?? anyText(`${name}-part`) }));
}

const LONGEST_TRIMMED = 512;

function transform({ text }: Value, operation: ParameterOperation, scope: Scope): string | undefined {
  switch (operation.type) {
    case "Remove": {
      const pattern = expandText(operation.operand, scope).text;
      const { operator } = operation;
      if (!isKnown(text)) return operator === "##" && pattern === "*/" ? anyName("name") : undefined;
      if (text.length + pattern.length > LONGEST_TRIMMED || !isKnown(pattern)) return undefined;
      scope.analysis.spend(text.length);
      for (let step = 0; step <= text.length; step++) {
        const cut = operator === "#" || operator === "%%" ? step : text.length - step;
        const [removed, kept] =
          operator[0] === "#" ? [text.slice(0, cut), text.slice(cut)] : [text.slice(cut), text.slice(0, cut)];
        if (globMatches(pattern, removed)) return kept;
      }
      return text;
    }
    case "Replace": {
      const pattern = expandText(operation.pattern, scope).text;
      const replacement = expandText(operation.replacement, scope).text;
      if (GLOB.test(pattern) || !isKnown(pattern) || !["/", "//"].includes(operation.operator)) return undefined;
      scope.analysis.spend((text.length * replacement.length) >> 5);
      return operation.operator === "/"
        ? text.replace(pattern, () => replacement)
        : text.split(pattern).join(replacement);
    }
    case "Slice": {
      const offset = Number(expandText(operation.offset, scope).text);
      const length = operation.length ? Number(expandText(operation.length, scope).text) : Infinity;
      return isKnown(text) && !Number.isNaN(offset + length) ? text.slice(offset).slice(0, length) : undefined;
    }
    case "CaseModification":
      return operation.operator[0] === "," ? text.toLowerCase() : text.toUpperCase();
    default:
      return undefined;
  }
}
