import type { Cause } from "#engine/semantics/analysis.ts";
import type { Program } from "./program.ts";
import type { Thing } from "./things.ts";

/** One call in the code. */
export interface CallSite {
  name: string;
  self: Thing;
  args: Thing[];
  keys: Map<string, Thing> | undefined;
  program: Program;
  cause: Cause;
}

/** What a function does. It gives the call's value, or nothing where that is unknown. */
// biome-ignore lint/suspicious/noConfusingVoidType: most effects have no value
export type Meaning = (site: CallSite) => Thing | undefined | void;

/** A keyword argument, or a member of an object of options. */
export const option = ({ keys, args }: CallSite, name: string): Thing | undefined =>
  keys?.get(name) ?? args.find((arg) => arg.keys?.has(name))?.keys?.get(name);

/** A look-up in a table whose keys list names with spaces between them. The table is built on first use. */
export function byNames(build: () => Record<string, Meaning>): (name: string) => Meaning | undefined {
  let table: Map<string, Meaning> | undefined;
  return (name) => {
    table ??= new Map(
      Object.entries(build()).flatMap(([names, meaning]) => names.split(" ").map((each) => [each, meaning])),
    );
    return table.get(name);
  };
}
