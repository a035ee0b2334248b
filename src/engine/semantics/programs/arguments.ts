import type { Words } from "#engine/semantics/shell/scope.ts";
import { union, type Value } from "#engine/semantics/value.ts";
import { type Description, type Role, roleOf, type Settings, type Table } from "./catalog.ts";

export interface Argument {
  role: Role;
  value: Value;
  isOperand: boolean;
}

/** Roles that take the rest of the command line with them. */
const TAKES_REST = new Set(["command", "tool", "line", "script", "each", "find", "task", "runnable", "keys"]);
const UNSTATED: Role = { name: "argument", tags: undefined };

/** A command line, sorted by a program's description into its subcommands, settings and arguments with roles. */
export class CommandLine {
  readonly settings: Settings = {};
  readonly subcommands: string[] = [];
  readonly arguments: Argument[] = [];
  /** The words after an argument whose role takes the rest. */
  rest: Words = [];
  tags: string[] | undefined;
  asksForHelp = false;
  /** The first operand, if it is none of the program's subcommands. */
  strayCommand: Value | undefined;
  #roles: Map<string, Role> | undefined;
  readonly #tables: Table[] = [];
  readonly #operands: Words = [];
  readonly #words: Words;
  #given: Description[] = [];
  #next = 1;

  constructor(program: Description, words: Words) {
    this.#words = words;
    this.#adopt(program);
    this.tags = program.tags;
    let optionsEnded = false;
    for (let word = words[this.#next++]; word; word = words[this.#next++]) {
      const { text } = word;
      if (optionsEnded || this.#role().name === "find") this.#operand(word);
      else if (text === "--") {
        this.#take(this.#option(text));
        optionsEnded = true;
      } else if (text[0] === "-" && text.length > 1) this.#readOption(word);
      else if (this.#next === 2 && this.settings.style === "dashless")
        this.#readCluster({ ...word, text: `-${text}` }, true);
      else this.#operand(word);
    }
    this.#finish();
  }

  #adopt({ settings, roles, options }: Description): void {
    Object.assign(this.settings, settings);
    if (roles) this.#roles = this.#roles ? new Map([...this.#roles, ...roles]) : roles;
    for (const table of options) if (!this.#tables.includes(table)) this.#tables.unshift(table);
  }

  #option(name: string): Description | undefined {
    for (const table of this.#tables) {
      const found = table.get(name);
      if (found) return found;
    }
    return undefined;
  }

  #readOption(word: Value): void {
    const { text } = word;
    const equals = text.indexOf("=");
    const name = equals < 0 ? text : text.slice(0, equals);
    const attached = equals < 0 ? undefined : { ...word, text: text.slice(equals + 1) };
    if (this.#take(this.#option(text), attached, text)) return;
    if (equals > 2 && this.#take(this.#option(name), attached, name)) return;
    if (text === "--help" || text === "--version") this.asksForHelp = true;
    else if (text.startsWith("--no-")) {
      const negated = this.#option(`--${text.slice(5)}`);
      this.#given = this.#given.filter((option) => option !== negated);
    } else if (text[1] === "-") this.#tables.some((table) => name.length > 2 && this.#take(table.complete(name)));
    else if (this.settings.style !== "words") this.#readCluster(word, false);
  }

  /** In `-xvf name` the value is the rest of the word if there is any, and in `xfv name` always the next word. */
  #readCluster(word: Value, dashless: boolean): void {
    const { text } = word;
    for (let index = 1; index < text.length && index < 32; index++) {
      const name = `-${text[index]}`;
      const option = this.#option(name);
      const attached = option?.takes && !dashless && index + 1 < text.length;
      this.#take(option, attached ? { ...word, text: text.slice(index + 1) } : undefined, name);
      if (attached) return;
    }
  }

  #take(option: Description | undefined, attached?: Value, name?: string): boolean {
    if (!option) return false;
    const value = attached ?? (option.takes && this.#words[this.#next++]);
    // A key such as `-X=DELETE` describes an option with one particular value.
    const particular = value && name ? this.#option(`${name}=${value.text}`) : undefined;
    for (const description of particular ? [option, particular] : [option]) {
      if (!this.#given.includes(description)) this.#given.push(description);
      this.#adopt(description);
    }
    if (option.takes && value) this.#add(particular?.takes ?? option.takes, value, false);
    return true;
  }

  #role(index = this.#operands.length): Role {
    const { operands } = this.settings;
    return operands?.[index] ?? operands?.at(-1) ?? UNSTATED;
  }

  #operand(word: Value): void {
    const { settings } = this;
    const choices = settings.verbs ?? (this.#operands.length === 0 ? settings.commands : undefined);
    const subcommand =
      (this.#operands.length === 0 ? settings.commands?.get(word.text) : undefined) ?? choices?.get(word.text);
    if (subcommand) {
      this.subcommands.push(...this.#operands.splice(0).map(({ text }) => text), word.text);
      settings.op = settings.operands = settings.last = settings.commands = settings.verbs = settings.bare = undefined;
      this.strayCommand = undefined;
      this.#adopt(subcommand);
      this.tags = union(this.tags, subcommand.tags);
      return;
    }
    if (choices) this.strayCommand ??= word;
    for (const table of this.#tables) {
      const matched = table.matchesOperands ? table.get(word.text) : undefined;
      const value = matched && { ...word, text: word.text.slice(word.text.indexOf("=") + 1) };
      if (this.#take(matched, value) && matched?.takes) return;
    }
    const role = this.#role();
    if (TAKES_REST.has(role.name)) this.#add(role, word, true);
    else this.#operands.push(word);
  }

  #add(role: Role, value: Value, isOperand: boolean): void {
    this.arguments.push({ role, value, isOperand });
    if (!TAKES_REST.has(role.name)) return;
    this.rest = this.#words.slice(this.#next);
    this.#next = this.#words.length;
  }

  #finish(): void {
    const { settings } = this;
    const operands = this.#operands;
    const hasOperands = operands.length > 0 || this.arguments.some(({ isOperand }) => isOperand);
    // Many programs act on what came before `--help`, and the BSD ones take it for a file.
    this.asksForHelp &&= !hasOperands && this.#given.length === 0;
    if (!hasOperands && settings.bare) this.#given.unshift({ ...settings.bare, rank: -1 });
    for (const option of this.#given.sort((first, second) => first.rank - second.rank)) {
      this.#adopt(option);
      this.tags = union(this.tags, option.tags);
    }

    const ordered = operands.map((value, index): Argument => {
      const isLast = index > 0 && index === operands.length - 1;
      return { role: (isLast && settings.last) || this.#role(index), value, isOperand: true };
    });
    const end = this.arguments.findIndex(({ role }) => TAKES_REST.has(role.name));
    const tail = end < 0 ? [] : this.arguments.splice(end);
    for (const argument of ordered.concat(tail)) this.arguments.push(argument);
    for (const [name, text] of settings.defaults ? Object.entries(settings.defaults) : []) {
      const role = roleOf(name);
      if (!this.arguments.some((argument) => argument.role.name === role.name))
        this.arguments.push({ role, value: { text }, isOperand: false });
    }
    if (this.#roles)
      for (const argument of this.arguments) argument.role = this.#roles.get(argument.role.name) ?? argument.role;
  }
}
