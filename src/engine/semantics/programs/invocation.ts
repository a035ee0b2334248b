import type { Cause } from "#engine/semantics/analysis.ts";
import { absolute } from "#engine/semantics/places/paths.ts";
import type { Scope, Words } from "#engine/semantics/shell/scope.ts";
import { anyText, concat, decode, derive, hasTag, union, type Value } from "#engine/semantics/value.ts";
import type { Span } from "#model/trace.ts";
import type { Argument, CommandLine } from "./arguments.ts";
import type { Role } from "./catalog.ts";

/** The order in which a program's arguments take effect. What one stage reads flows into the later ones. */
export const STAGES = ["prepare", "read", "connect", "act", "run"] as const;

export interface RoleReader {
  stage: (typeof STAGES)[number];
  apply(value: Value, call: Invocation, role: Role): void;
}

/** Tags that say how a file is changed, and so do not belong on what the same command reads. */
const OF_CHANGES = new Set(["append", "packed", "force", "stop"]);
/** What these give is data that must be followed. */
const YIELDS_DATA = new Set(["env.read", "credential.read"]);

/** One run of a described program, while its arguments take effect. */
export class Invocation {
  readonly name: string;
  readonly line: CommandLine;
  readonly span: Span | undefined;
  /** What it has read or fetched so far. */
  inputs: Value[] = [];
  readonly names: Words = [];
  /** The arguments for the script or inline code that it runs. */
  readonly parameters: Words = [];
  /** What one role leaves for another, by the name of the first. */
  readonly notes = new Map<string, Words>();
  scope: Scope;
  output: Value | undefined;
  ranCode = false;
  /** The data that reaches it through its words. */
  #given: Value | undefined;

  constructor(name: string, line: CommandLine, words: Words, scope: Scope) {
    this.name = name;
    this.line = line;
    this.scope = scope;
    this.#given = words.some((word) => word.from || word.tags) ? derive("", words) : undefined;
    const start = words[0]?.span;
    const end = words.at(-1)?.span;
    this.span = start && end && end.param === start.param && end.end > start.end ? { ...start, end: end.end } : start;
  }

  /** A scope that a role may change without touching the shell's own. */
  ownScope(): Scope {
    this.scope = this.scope.fork();
    return this.scope;
  }

  tag(...tags: string[]): void {
    this.line.tags = union(this.line.tags, tags);
  }

  note(role: string, value: Value): void {
    this.notes.getOrInsert(role, []).push(value);
  }

  /** An operand, relative to the folder that a `base` option named. */
  based({ value, isOperand }: Argument): Value {
    const base = isOperand ? this.notes.get("base")?.at(-1) : undefined;
    return base ? { ...value, text: absolute(value.text, absolute(base.text, this.scope.cwd)) } : value;
  }

  cause(tags?: string[], from?: string[]): Cause {
    return { program: this.name, span: this.span, tags: union(union(this.scope.tags, this.line.tags), tags), from };
  }

  /** What it makes of all that it was given. */
  product(): Value {
    this.scope.analysis.spend((this.inputs.length ** 2) >> 6);
    const product = derive(anyText(this.name), [this.#given, this.scope.stdin, ...this.inputs]);
    if (this.line.tags?.includes("packed")) product.tags = union(product.tags, ["packed"]);
    return product;
  }

  /** The files that it prints: the entries of a folder, or some of those anywhere under it. */
  listing(): Value {
    const deep = this.line.settings.output === "paths";
    const places = this.line.arguments.filter(({ role }) => role.name.startsWith("file.")).map(({ value }) => value);
    const patterns = (places.length > 0 ? places : [{ text: "." }]).map(({ text, glob }: Value) => {
      if (glob) return text;
      return deep ? `${text}/**/*` : "*";
    });
    return { text: `${patterns.join("\n")}\n`, glob: true, tags: deep ? ["filtered"] : undefined };
  }

  read(op: string, target: Value, tags?: string[]): void {
    const { scope } = this;
    const cause = this.cause(tags);
    cause.tags &&= cause.tags.filter((tag) => !OF_CHANGES.has(tag));
    const names = op === "file.read" && !target.glob && cause.tags?.includes("recursive") && this.notes.get("include");
    if (names) {
      for (const { text } of names)
        this.read(op, { ...target, text: `${target.text}/**/${text}`, glob: true, tags: ["filtered"] });
      return;
    }
    if (op === "file.read") {
      const isInput = target.text === "-" || target.text === "/dev/stdin";
      this.inputs.push(isInput ? (scope.stdin ?? { text: "" }) : scope.analysis.read(target, scope, cause));
      return;
    }
    scope.add(op, target, cause);
    if (YIELDS_DATA.has(op)) this.inputs.push({ text: anyText(this.name), from: [target.text] });
  }

  /** Reaches an address. What was read goes there, and what comes back takes its place. */
  connect(op: string, address: Value, tags?: string[]): void {
    const sent = op === "net.fetch" || op === "net.scan" ? this.#given : this.product();
    const isShell = op === "net.connect" && hasTag(this.scope.stdin, "shell");
    const carries = op === "net.connect" && (sent?.from || this.scope.stdin?.text.trim());
    const from = sent?.from?.filter((source) => source !== address.text);
    const cause = this.cause(union(tags, hasTag(sent, "packed") ? ["packed"] : undefined), from);
    const effects = this.scope.add(isShell ? "net.shell" : carries ? "net.send" : op, address, cause);
    const [effect] = effects;
    if (!effect) return;
    const origin = effect.op === "file.read" ? undefined : [op === "net.connect" ? "socket" : "downloaded"];
    this.note("reply", { text: anyText(this.name), from: [effect.target], tags: origin });
    this.output = concat(this.notes.get("reply") ?? []);
  }

  act(op: string, target: Value, tags?: string[]): void {
    const { scope } = this;
    if (op !== "file.write") {
      scope.add(op, target, this.cause(tags, op.startsWith("file.") ? undefined : this.product().from));
      return;
    }
    if (target.text !== "-") scope.analysis.write(target, this.#content(), scope, this.cause(tags));
  }

  #content(): Value {
    const { output } = this.line.settings;
    const input = this.inputs[0] ?? this.scope.stdin;
    if (this.output) return this.output;
    if (output === "decoded") return decode(input ?? this.product());
    return output === "same" && input ? input : this.product();
  }
}
