import { type Place, plain, type Tree } from "./tree.ts";

export type Path = (string | number)[];

/** Spells a path as `openclaw config get` takes it. */
export function keyOf(path: Path): string {
  const spell = (part: string | number): string =>
    typeof part === "string" && /^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(part) ? `.${part}` : `[${JSON.stringify(part)}]`;
  return path.map(spell).join("").replace(/^\./, "");
}

/** A key of the config, written or not. One that is not written has the place of the nearest key around it that is. */
export class Setting implements Place {
  readonly path: Path;
  readonly file: string;
  readonly line: number;
  readonly #tree: Tree | undefined;

  constructor(path: Path, tree: Tree | undefined, around: Place) {
    this.path = path;
    this.file = (tree ?? around).file;
    this.line = (tree ?? around).line;
    this.#tree = tree;
  }

  get key(): string {
    return keyOf(this.path);
  }

  /** The last part of the path. */
  get name(): string {
    return String(this.path.at(-1) ?? "");
  }

  get written(): boolean {
    return this.#tree !== undefined;
  }

  get kind(): "absent" | "object" | "array" | "null" | "string" | "number" | "boolean" {
    const content = this.#tree?.content;
    if (content === undefined) return "absent";
    if (content === null) return "null";
    if (typeof content === "object") return Array.isArray(content) ? "array" : "object";
    return typeof content as "string" | "number" | "boolean";
  }

  /** With includes merged and variables replaced. */
  get value(): unknown {
    return this.#tree && plain(this.#tree);
  }

  get text(): string | undefined {
    return typeof this.#tree?.content === "string" ? this.#tree.content : undefined;
  }

  /** The string as it stands in the file, if it names a variable. */
  get template(): string | undefined {
    return this.#tree?.template;
  }

  /** The entries of a list, as trimmed text. */
  get texts(): string[] {
    return this.children.map(({ value }) => String(value).trim());
  }

  /** The variables that it, or anything in it, names. */
  get variables(): string[] {
    return this.#tree?.variables ?? this.children.flatMap((child) => child.variables);
  }

  /** Those of `variables` that have no value here. */
  get unseen(): string[] {
    return this.#tree?.unseen ?? this.children.flatMap((child) => child.unseen);
  }

  /** The members of an object, or the items of a list. */
  get children(): Setting[] {
    const content = this.#tree?.content;
    if (typeof content !== "object" || content === null) return [];
    return [...content.entries()].map(([key, child]) => new Setting([...this.path, key], child, this));
  }

  at(...path: Path): Setting {
    return path.reduce<Setting>((parent, key) => parent.#child(key), this);
  }

  /** The first of these that is written; the last if none is. Overrides come first. */
  or(...fallbacks: Setting[]): Setting {
    return [this, ...fallbacks].find((setting) => setting.written) ?? fallbacks.at(-1) ?? this;
  }

  /** This and everything in it. */
  *walk(): Generator<Setting> {
    yield this;
    for (const child of this.children) yield* child.walk();
  }

  #child(key: string | number): Setting {
    const content = this.#tree?.content;
    const list = Array.isArray(content) && typeof key === "number" ? content[key] : undefined;
    return new Setting([...this.path, key], content instanceof Map ? content.get(String(key)) : list, this);
  }
}
