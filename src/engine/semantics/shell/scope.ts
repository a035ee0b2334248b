import type { Analysis, Cause } from "#engine/semantics/analysis.ts";
import type { Mount, Site } from "#engine/semantics/places/paths.ts";
import { anyText, type Value } from "#engine/semantics/value.ts";
import type { Effect, Location, Span } from "#model/trace.ts";

/** One value, or the elements of an array. */
export type Words = Value[];

interface Variable {
  /** More than one after a branch that may or may not have run. */
  candidates: Words[];
  exported: boolean;
}

/** Variables under names that no script can assign. */
const CWD = ".";
export const PARAMETERS = "@";
export const descriptor = (number: number | string): string => `&${number}`;

const MAX_CANDIDATES = 16;

/** A shell's state at one point of a script. A fork sees its parent's variables and changes only its own. */
export class Scope implements Site {
  readonly analysis: Analysis;
  where: Location | undefined;
  mounts: Mount[] | undefined;
  /** Tags for every effect, such as `elevated`. */
  tags: string[] | undefined;
  stdin: Value | undefined;
  /** Whether anything reads the output. */
  captured = false;
  /** Whether this runs beside its parent, in a pipeline or in the background. */
  concurrent = false;
  /** Which of each variable's candidates is read, and the most that any had. */
  choice: { index: number; count: number } | undefined;
  /** Where the text being read starts in the argument, or the span of what holds it if it is not there as written. */
  origin: number | Span = 0;
  #parent: Scope | undefined;
  #newProcess = false;
  #variables: Map<string, Variable> | undefined;

  constructor(analysis: Analysis, { where, mounts }: Omit<Site, "cwd">) {
    this.analysis = analysis;
    this.where = where;
    this.mounts = mounts;
  }

  get cwd(): string {
    return this.get(CWD)?.[0]?.text ?? "/";
  }

  set cwd(text: string) {
    this.set(CWD, [{ text }], true);
  }

  get links(): Map<string, string> {
    return this.analysis.links;
  }

  fork(): Scope {
    const child = new Scope(this.analysis, this);
    child.#parent = this;
    child.tags = this.tags;
    child.stdin = this.stdin;
    child.captured = this.captured;
    child.concurrent = this.concurrent;
    child.choice = this.choice;
    child.origin = this.origin;
    return child;
  }

  /** The scope of another process, which sees only exported variables. */
  spawn(parameters: Words): Scope {
    const child = this.fork();
    child.#newProcess = true;
    child.set(PARAMETERS, parameters);
    child.set("0", [{ text: "sh" }]);
    return child;
  }

  get(name: string): Words | undefined {
    const candidates = this.#find(name)?.candidates;
    if (!candidates || !this.choice) return candidates?.[0];
    this.choice.count = Math.max(this.choice.count, candidates.length);
    return candidates[this.choice.index % candidates.length];
  }

  set(name: string, words: Words, exported = false): void {
    this.setAny(name, [words], exported);
  }

  setAny(name: string, candidates: Words[], exported = false): void {
    if (candidates.length > 1) this.analysis.branched = true;
    if (candidates.length > MAX_CANDIDATES) candidates.splice(MAX_CANDIDATES - 1, Infinity, [{ text: anyText(name) }]);
    this.#variables ??= new Map();
    this.#variables.set(name, { candidates, exported: exported || (this.#find(name)?.exported ?? false) });
  }

  /** Takes on what any one of these forks may have left. Returns whether a variable gained a candidate. */
  join(forks: Scope[]): boolean {
    if (!forks.some((fork) => fork.#variables)) return false;
    let gained = false;
    for (const name of new Set(forks.flatMap((fork) => [...(fork.#variables?.keys() ?? [])]))) {
      const variables = forks.flatMap((fork) => fork.#find(name) ?? []);
      const all = variables.flatMap((variable) => variable.candidates);
      const distinct = new Map(all.map((words) => [words.map((word) => word.text).join("\0"), words]));
      this.analysis.spend(all.length + forks.length);
      gained ||= distinct.size > (this.#find(name)?.candidates.length ?? Infinity);
      this.setAny(
        name,
        [...distinct.values()],
        variables.some((variable) => variable.exported),
      );
    }
    return gained;
  }

  spanOf({ pos, end }: { pos: number; end: number }): Span {
    const { origin } = this;
    if (typeof origin !== "number") return origin;
    const { param, text } = this.analysis.argument;
    // After a backslash that ends the text, the parser counts a character that is not there.
    return { param, start: Math.min(origin + pos, text.length), end: Math.min(origin + end, text.length) };
  }

  /** Makes spans refer to `code`, which is about to be read. */
  enter({ text, span }: Value): void {
    const { param, text: whole } = this.analysis.argument;
    const holder = span ?? { param, start: 0, end: whole.length };
    const offset = holder.param === param ? whole.slice(holder.start, holder.end).indexOf(text) : -1;
    this.origin = offset < 0 ? holder : holder.start + offset;
  }

  add(op: string, target: Value, cause: Cause = { tags: this.tags }): Effect[] {
    return this.analysis.add(op, target, this, cause);
  }

  #find(name: string): Variable | undefined {
    let inherited = false;
    for (let scope: Scope | undefined = this; scope; scope = scope.#parent) {
      const variable = scope.#variables?.get(name);
      if (variable) return inherited && !variable.exported ? undefined : variable;
      inherited ||= scope.#newProcess;
    }
    return undefined;
  }
}
