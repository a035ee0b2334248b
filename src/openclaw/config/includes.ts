import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { ConfigFault, mapChildren, type Place, parseTree, type Tree } from "./tree.ts";

const MAX_DEPTH = 10;
const MAX_INCLUDE_BYTES = 2 * 1024 * 1024;
/** Ten files that each name the next ten times would take 10¹⁰ reads. */
const MAX_INCLUDES = 1000;
const MAX_TOTAL_BYTES = 16 * 1024 * 1024;

/** Reads a config file and everything that it includes. */
export class IncludeReader {
  /** Every file that was asked for, with its text; empty if it could not be read. */
  readonly texts = new Map<string, string>();
  readonly #roots: string[];
  #includes = 0;
  #bytes = 0;

  /** Includes must lie inside one of `roots`. */
  constructor(roots: string[]) {
    this.#roots = roots;
  }

  read(file: string): Tree {
    this.texts.set(file, "");
    const start = { file, line: 1 };
    try {
      const stats = statSync(file);
      if (!stats.isFile()) throw new ConfigFault("unreadable", start, "This is not a file.");
      if (stats.size > MAX_TOTAL_BYTES) throw new ConfigFault("unreadable", start, "It is larger than 16 MB.");
      return this.#load(file, []);
    } catch (error) {
      throw asFault(error, "unreadable", start, "The config file");
    }
  }

  #load(file: string, chain: string[]): Tree {
    const text = readFileSync(file, "utf8");
    this.texts.set(file, text);
    return this.#expand(parseTree(text, file), [...chain, file]);
  }

  #expand(tree: Tree, chain: string[]): Tree {
    const directive = tree.content instanceof Map ? tree.content.get("$include") : undefined;
    if (!directive || !(tree.content instanceof Map)) return mapChildren(tree, (child) => this.#expand(child, chain));

    const included = Array.isArray(directive.content)
      ? directive.content.map((name) => this.#include(name, chain)).reduce(merge, { ...tree, content: new Map() })
      : this.#include(directive, chain);
    const siblings = new Map(tree.content);
    siblings.delete("$include");
    if (siblings.size === 0) return included;
    if (!(included.content instanceof Map)) {
      throw new ConfigFault("include", directive, "An include with keys beside it must hold an object.");
    }
    return merge(included, this.#expand({ ...tree, content: siblings }, chain));
  }

  #include(directive: Tree, chain: string[]): Tree {
    const refuse = (message: string): ConfigFault => new ConfigFault("include", directive, message);
    const name = directive.content;
    if (typeof name !== "string") throw refuse("$include takes a path or a list of paths.");
    const file = resolve(dirname(directive.file), name);
    const outside = `${name} lies outside the config's folder. Move it, or list its folder in OPENCLAW_INCLUDE_ROOTS.`;
    if (!this.#roots.some((root) => contains(root, file))) throw refuse(outside);
    if (chain.includes(file)) throw refuse(`The includes form a circle: ${[...chain, file].join(" → ")}.`);
    if (chain.length > MAX_DEPTH) throw refuse(`Includes are nested more than ${MAX_DEPTH} deep.`);
    if (++this.#includes > MAX_INCLUDES) throw refuse(`There are more than ${MAX_INCLUDES} includes.`);

    if (!this.texts.has(file)) this.texts.set(file, "");
    try {
      const real = realpathSync(file);
      const roots = this.#roots.filter((root) => statSync(root, { throwIfNoEntry: false }));
      if (!roots.some((root) => contains(realpathSync(root), real))) throw refuse(outside);
      const stats = statSync(real);
      if (!stats.isFile() || stats.nlink > 1 || stats.size > MAX_INCLUDE_BYTES) {
        throw refuse(`${name} must be a regular file of at most 2 MB, with no hard link.`);
      }
      this.#bytes += stats.size;
      if (this.#bytes > MAX_TOTAL_BYTES) throw refuse("The includes add up to more than 16 MB.");
      return this.#load(file, chain);
    } catch (error) {
      throw asFault(error, "include", directive, `The include ${name}`);
    }
  }
}

function asFault(error: unknown, code: "unreadable" | "include", place: Place, subject: string): ConfigFault {
  if (error instanceof ConfigFault) return error;
  const cause = (error as NodeJS.ErrnoException).code ?? (error as Error).message;
  return new ConfigFault(
    code,
    place,
    `${subject} ${cause === "ENOENT" ? "does not exist" : `cannot be read (${cause})`}.`,
  );
}

function contains(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

/** Objects merge deeply and lists are joined, so a later file cannot take an entry out of a list. */
function merge(base: Tree, over: Tree): Tree {
  if (Array.isArray(base.content) && Array.isArray(over.content)) {
    return { ...over, content: [...base.content, ...over.content] };
  }
  if (!(base.content instanceof Map && over.content instanceof Map)) return over;
  const content = new Map(base.content);
  for (const [key, child] of over.content) {
    const earlier = content.get(key);
    content.set(key, earlier ? merge(earlier, child) : child);
  }
  return { ...over, content };
}
