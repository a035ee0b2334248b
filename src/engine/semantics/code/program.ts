import { absolute } from "#engine/semantics/places/paths.ts";
import { runFile } from "#engine/semantics/shell/interpret.ts";
import { variable } from "#engine/semantics/shell/parameters.ts";
import { PARAMETERS, type Scope } from "#engine/semantics/shell/scope.ts";
import { concat, isKnown } from "#engine/semantics/value.ts";
import { effectNamed, readIfSensitive } from "./effects.ts";
import { Functions, hasParameter, parameterOf } from "./functions.ts";
import { constantNamed, helperNamed } from "./helpers.ts";
import type { CallSite } from "./table.ts";
import { madeFrom, named, type Thing, UNKNOWN, UNKNOWN_TEXT } from "./things.ts";

interface Definition {
  indent: number;
  /** The variables that its parameters hide. */
  outer: Map<string, Thing | undefined>;
}

const ENVIRONMENT = /^(?:os\.environ|process\.env|\$?_?ENV)$/;
const ARGUMENTS = /^(?:sys|process)\.argv$/;
const STANDARD_MODULE = /^(?:os|sys|re|json|time|math|pathlib|typing|datetime|collections|subprocess|csv|numpy)\b/;
const LONGEST_NAME = 80;

/** What is known of one piece of code while it is read: its variables, functions and connections. */
export class Program {
  readonly language: string;
  readonly scope: Scope;
  /** Whether the language is one of those that are read by their common traits only. */
  readonly isCoarse: boolean;
  readonly functions = new Functions();
  /** The prefixes that `from … import *` lets a name do without. */
  readonly openModules = new Set<string>();
  /** The last address that a raw socket was opened on. */
  socket: Thing | undefined;
  readonly #interpreter: string | undefined;
  readonly #variables = new Map<string, Thing>();
  readonly #definitions: Definition[] = [];
  #indent = 0;

  constructor(language: string, scope: Scope, interpreter: string | undefined) {
    this.language = language;
    this.scope = scope;
    this.isCoarse = language !== "python" && language !== "javascript";
    this.#interpreter = interpreter;
  }

  lookUp(name: string): Thing {
    const known = this.#variables.get(name) ?? constantNamed(name, this.scope);
    if (known) return known;
    if (this.openModules.size === 0) return named(name);
    this.scope.analysis.spend(this.openModules.size >> 3);
    return named((this.openModules.values().find((prefix) => effectNamed(prefix + name)) ?? "") + name);
  }

  /** `pattern` is what stood left of the `=`, which matters where it takes a module apart. */
  assign(name: string, value: Thing, pattern?: Thing): void {
    this.#variables.set(name, value);
    if (name[0] !== "{") return;
    for (const item of pattern?.items ?? [])
      if (item.name) this.#variables.set(item.name, this.member(value, item.name));
    for (const [key, alias] of pattern?.keys ?? [])
      if (alias.name) this.#variables.set(alias.name, this.member(value, key));
  }

  member(owner: Thing, key: string): Thing {
    if (key === "promises" || key === "default") return owner;
    if (owner.name === "process.env") return this.index(owner, { text: key });
    if (key === "parent" && owner.name === "Path") return { ...owner, text: `${owner.text}/..` };
    const name = `${owner.name?.slice(0, LONGEST_NAME) ?? ""}.${key}`;
    const known = this.#variables.get(name) ?? owner.keys?.get(key) ?? constantNamed(name, this.scope);
    return (
      known ?? {
        text: UNKNOWN_TEXT,
        name,
        self: owner,
        from: ENVIRONMENT.test(name) ? ["$*"] : owner.from,
        tags: owner.tags,
      }
    );
  }

  index(owner: Thing, key: Thing): Thing {
    const name = owner.name ?? "";
    if (ENVIRONMENT.test(name)) return concat(variable(isKnown(key.text) ? key.text : (key.name ?? ""), this.scope));
    const position = Number(key.text);
    if (ARGUMENTS.test(name)) return this.scope.get(PARAMETERS)?.[position - (name[0] === "s" ? 1 : 2)] ?? UNKNOWN;
    const member = owner.items?.[position] ?? owner.keys?.get(key.text);
    return member ?? (name && /^[a-z_]\w*$/i.test(key.text) ? this.member(owner, key.text) : madeFrom([owner]));
  }

  /** An imported module runs too, so one that the agent wrote beside this code is judged with it. */
  load(module: string): void {
    const { scope, language } = this;
    const isPython = language === "python";
    if (isPython ? STANDARD_MODULE.test(module) : module[0] !== ".") return;
    const file = isPython ? `${module.replaceAll(".", "/")}.py` : module.replace(/(?<!\.[cm]?[jt]s)$/, ".js");
    const path = absolute(`${scope.get("0")?.[0]?.text}/../${file}`, scope.cwd);
    if (!scope.analysis.contentOf(path) || scope.analysis.open.has(`import ${path}`)) return;
    // It stays open, as a module is loaded once.
    scope.analysis.open.add(`import ${path}`);
    runFile({ text: path, span: scope.get("0")?.[0]?.span }, language, scope.spawn([]), { program: this.#interpreter });
  }

  isFunction({ name }: Thing): boolean {
    return name !== undefined && effectNamed(name) !== undefined;
  }

  call(callee: Thing, args: Thing, range: { pos: number; end: number }): Thing {
    const { name = "", self } = callee;
    const { scope, functions } = this;
    const dot = name.lastIndexOf(".");
    const method = dot < 0 ? name : name.slice(dot);
    const isOwn = functions.has(name);
    const effect = isOwn ? undefined : (effectNamed(name) ?? effectNamed(method));
    const meaning = isOwn ? undefined : (effect ?? helperNamed(name) ?? helperNamed(method));
    if (!meaning) {
      functions.noteCall(name.slice(dot + 1), args);
      const path = args.items?.[0]?.text ?? "";
      const read =
        path[0] === "/" || path[0] === "~"
          ? readIfSensitive(name, { text: path, span: scope.spanOf(range) }, scope)
          : undefined;
      return madeFrom([self, args, read]);
    }
    const cause = { program: this.#interpreter, span: scope.spanOf(range), tags: scope.tags };
    const site: CallSite = {
      name,
      self: self ?? UNKNOWN,
      args: args.items ?? [],
      keys: args.keys,
      program: this,
      cause,
    };
    if (effect && (hasParameter(site.self) || site.args.some(hasParameter))) return functions.defer(site, effect);
    return meaning(site) ?? madeFrom([self, args]);
  }

  enterFunction(name: string, parameters: string[], defaults: Map<string, Thing> | undefined): void {
    const outer = new Map(parameters.map((parameter) => [parameter, this.#variables.get(parameter)]));
    this.#definitions.push({ indent: this.#indent, outer });
    this.functions.define(name, defaults);
    for (const [index, parameter] of parameters.entries())
      this.#variables.set(parameter, parameterOf(name, index, parameter));
  }

  leaveFunction(): void {
    for (const [name, value] of this.#definitions.pop()?.outer ?? []) {
      if (value) this.#variables.set(name, value);
      else this.#variables.delete(name);
    }
  }

  /** Notes a line's indentation, which in Python ends functions. */
  dedent(indent: number): void {
    this.#indent = indent;
    while ((this.#definitions.at(-1)?.indent ?? -1) >= indent) this.leaveFunction();
  }
}
