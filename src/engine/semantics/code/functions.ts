import type { CallSite, Meaning } from "./table.ts";
import { type Thing, UNKNOWN } from "./things.ts";

const PARAMETER = /‹([\w$]+):(\d+):([\w$]+)›/g;
/** Past this many calls of one function, the arguments count as unknown. */
const MOST_CALLS = 16;
const DEEPEST_CALL = 3;
const LONGEST_ARGUMENT = 4096;

/** Stands for a parameter until its function's calls are known. */
export const parameterOf = (owner: string, position: number, name: string): Thing => ({
  text: `‹${owner}:${position}:${name}›`,
});

const firstParameter = (text: string): string[] => text.matchAll(PARAMETER).next().value ?? [];
const isOpen = ({ text }: Thing): boolean => text.search(PARAMETER) >= 0;
export const hasParameter = (thing: Thing): boolean => isOpen(thing) || (thing.items?.some(isOpen) ?? false);

/** The code's own functions. An effect that depends on a parameter is judged at the end, once for each call. */
export class Functions {
  readonly #defaults = new Map<string, Map<string, Thing> | undefined>();
  readonly #calls = new Map<string, Thing[]>();
  readonly #waiting: [CallSite, Meaning][] = [];

  has(name: string): boolean {
    return this.#defaults.has(name);
  }

  define(name: string, defaults: Map<string, Thing> | undefined): void {
    this.#defaults.set(name, defaults);
  }

  noteCall(name: string, args: Thing): void {
    const calls = this.#calls.get(name);
    if (!calls) this.#calls.set(name, [args]);
    else if (calls.length <= MOST_CALLS) calls.push(calls.length < MOST_CALLS ? args : UNKNOWN);
  }

  defer(site: CallSite, effect: Meaning): Thing {
    this.#waiting.push([site, effect]);
    return UNKNOWN;
  }

  settleAll(): void {
    for (const [site, effect] of this.#waiting) this.#settle(site, effect, DEEPEST_CALL);
  }

  #settle(site: CallSite, effect: Meaning, depth: number): void {
    const things = [site.self, ...site.args].flatMap((thing) => [thing, ...(thing.items ?? [])]);
    const [, owner] = firstParameter(things.find(isOpen)?.text ?? "");
    site.program.scope.analysis.spend(things.reduce((steps, { text }) => steps + 1 + (text.length >> 5), 0));
    if (owner === undefined || depth === 0) {
      effect(site);
      return;
    }
    for (const args of this.#calls.get(owner) ?? [UNKNOWN]) {
      const given = (position: string, name: string): Thing =>
        args.items?.[Number(position)] ?? args.keys?.get(name) ?? this.#defaults.get(owner)?.get(name) ?? UNKNOWN;
      const fill = (thing: Thing): Thing => {
        const [whole, of, position = "", name = ""] = firstParameter(thing.text);
        if (whole === thing.text && of === owner) return given(position, name);
        const text = thing.text.replace(PARAMETER, (mark, from, at, key) =>
          from === owner ? given(at, key).text.slice(0, LONGEST_ARGUMENT) : mark,
        );
        return { ...thing, text };
      };
      const fillAll = (thing: Thing): Thing => (thing.items ? { ...thing, items: thing.items.map(fill) } : fill(thing));
      this.#settle({ ...site, self: fillAll(site.self), args: site.args.map(fillAll) }, effect, depth - 1);
    }
  }
}
