import { type Test, wildcard } from "#engine/pattern.ts";
import { compiled, type Policy } from "#engine/policy.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Behaviour, Program, ProgramTable } from "#model/policy/program.ts";

/** A role or an operation, with its tags. */
export interface Role {
  name: string;
  tags: string[] | undefined;
}

/** The parts of a behaviour that a subcommand or an option replaces. */
export interface Settings extends Pick<Behaviour, "language" | "output" | "style" | "defaults"> {
  op?: Role | undefined;
  operands?: Role[] | undefined;
  last?: Role | undefined;
  commands?: Table | undefined;
  verbs?: Table | undefined;
  bare?: Description | undefined;
}

/** A behaviour of the policy, ready for use. */
export interface Description {
  settings: Settings;
  tags: string[] | undefined;
  takes: Role | undefined;
  roles: Map<string, Role> | undefined;
  options: Table[];
  /** Its place in its table. */
  rank: number;
}

interface Row {
  program: Program;
  rank: number;
  description?: Description;
}

/** Programs, subcommands or options by name. Each is compiled when it is first used. */
export class Table {
  readonly #named = new Map<string, Row>();
  readonly #patterns: [Test, Row][] = [];
  readonly #policy: Policy;
  readonly #ofOptions: boolean;
  /** Whether any key can match an operand. */
  matchesOperands = false;

  constructor(table: ProgramTable, policy: Policy, ofOptions = false) {
    this.#policy = policy;
    this.#ofOptions = ofOptions;
    for (const [rank, [names, program]] of Object.entries(table).entries()) {
      const row = { program, rank };
      for (const name of names.split(" ")) {
        if (name.includes("*")) this.#patterns.unshift([wildcard(name), row]);
        else this.#named.set(name, row);
        this.matchesOperands ||= name[0] !== "-";
      }
    }
  }

  get(name: string): Description | undefined {
    const row = this.#named.get(name) ?? this.#patterns.find(([matches]) => matches(name))?.[1];
    if (!row) return undefined;
    row.description ??= describe(this.#ofOptions ? asOption(row.program) : row.program, row.rank, this.#policy);
    return row.description;
  }

  /** The flag that a long option is short for, as most programs accept `--rec` for `--recursive`. */
  complete(start: string): Description | undefined {
    const name = this.#named.keys().find((key) => key.startsWith(start) && !key.includes("="));
    const found = name === undefined ? undefined : this.get(name);
    return found?.takes || found?.tags?.includes(DRY_RUN) ? undefined : found;
  }
}

/** The tag of an option with which a command changes nothing. */
export const DRY_RUN = "dry-run";

function asOption(option: Program): Behaviour {
  if (typeof option !== "string") return option;
  return option[0] === "+" ? { tags: option } : { takes: option };
}

export function roleOf(text: string): Role {
  const [name = "", ...tags] = text.split(/\s*\+/);
  return { name, tags: tags.length > 0 ? tags : undefined };
}

function describe(program: Program, rank: number, policy: Policy, seen: string[] = []): Description {
  const behaviour: Behaviour = typeof program === "string" ? { op: program } : program;
  const { like, op, tags, takes, operands, last, roles, options, commands, verbs, bare, ...plain } = behaviour;
  const model = like === undefined || seen.includes(like) ? undefined : sourceOf(like, policy);
  const base = model === undefined ? undefined : describe(model, rank, policy, [...seen, like ?? ""]);
  const settings: Settings = { ...base?.settings, ...plain };
  if (op) settings.op = roleOf(op);
  if (operands) settings.operands = listOf(operands).map(roleOf);
  if (last) settings.last = roleOf(last);
  if (commands) settings.commands = new Table(commands, policy);
  if (verbs) settings.verbs = new Table(verbs, policy);
  if (bare) settings.bare = describe(bare, rank, policy, [...seen, like ?? ""]);
  const named = Object.entries(roles ?? {}).map(([name, role]) => [name, roleOf(role)] as const);
  return {
    settings,
    tags: tags ? roleOf(tags).tags : base?.tags,
    takes: takes ? roleOf(takes) : undefined,
    roles: roles ? new Map([...(base?.roles ?? []), ...named]) : base?.roles,
    options: [...(base?.options ?? []), ...(options ? [new Table(options, policy, true)] : [])],
    rank,
  };
}

function sourceOf(name: string, { knowledge }: Policy): Program | undefined {
  const key = Object.keys(knowledge.programs).findLast((names) => ` ${names} `.includes(` ${name} `));
  return key === undefined ? undefined : knowledge.programs[key];
}

const programs = compiled((policy) => new Table(policy.knowledge.programs, policy));

/** Also finds `python3.12` and `gcc-14` by their plain names, and `RM` as macOS does. */
export function programNamed(name: string, policy: Policy): Description | undefined {
  const table = programs(policy);
  return (
    table.get(name) ??
    table.get(
      name
        .slice(0, 64)
        .toLowerCase()
        .replace(/-?\d[\d.]*$|\.exe$/, ""),
    )
  );
}
