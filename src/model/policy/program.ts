import * as v from "valibot";
import { NamesSchema, type OneOrMany } from "./condition.ts";

const OUTPUTS = ["same", "lines", "name", "entries", "paths", "decoded", "setup"] as const;

/** By name. A key may list several names with spaces between them, and `*` in a name stands for any text. */
export type ProgramTable = Record<string, Program>;

/**
 * What a program, a subcommand or an option does. A role is an operation or one of the names in `docs/programs.md`,
 * and may be followed by tags: `file.read +recursive`.
 */
export interface Behaviour {
  /** Starts from the description of another program. */
  like?: string | undefined;
  /** The operation of the command as a whole, or `none`. Its target is made of the operands whose role is `name`. */
  op?: string | undefined;
  /** Tags for all of the command's effects: `+force +recursive`. */
  tags?: string | undefined;
  /** For an option, the role of its value. Without it the option is a flag. */
  takes?: string | undefined;
  /** The role of each operand by position; the last one repeats. */
  operands?: OneOrMany<string> | undefined;
  /** The role of the last of two or more operands. */
  last?: string | undefined;
  /** What a role stands for, so that an option can change it. */
  roles?: Record<string, string> | undefined;
  /** The value of a role that no argument has. */
  defaults?: Record<string, string> | undefined;
  /** The language of the program's scripts, and of its standard input when it is given no other code; or `none`. */
  language?: string | undefined;
  /** What it prints, where a later command may use that. */
  output?: (typeof OUTPUTS)[number] | undefined;
  /** `words`: `-abc` is one option, not three. `dashless`: the first argument is options even without a dash. */
  style?: "words" | "dashless" | undefined;
  /** Keys without a dash match operands. Where two disagree, the one listed later wins. */
  options?: ProgramTable | undefined;
  /** Chosen by the first operand. */
  commands?: ProgramTable | undefined;
  /** Chosen by the first operand, in any position, that is listed. */
  verbs?: ProgramTable | undefined;
  /** Applies when there is no operand. */
  bare?: Program | undefined;
}

/** A string is short for `op` in a program or subcommand, and for `takes` or `tags` in an option. */
export type Program = string | Behaviour;

const TableSchema = v.record(
  v.string(),
  v.lazy(() => ProgramSchema),
);

export const ProgramSchema: v.GenericSchema<Program> = v.union([
  v.string(),
  v.partial(
    v.strictObject({
      like: v.string(),
      op: v.string(),
      tags: v.string(),
      takes: v.string(),
      operands: NamesSchema,
      last: v.string(),
      roles: v.record(v.string(), v.string()),
      defaults: v.record(v.string(), v.string()),
      language: v.string(),
      output: v.picklist(OUTPUTS),
      style: v.picklist(["words", "dashless"]),
      options: TableSchema,
      commands: TableSchema,
      verbs: TableSchema,
      bare: v.lazy(() => ProgramSchema),
    }),
  ),
]);

/**
 * A class of paths. A pattern covers all that lies under it, and starts at `/`, `~`, `.` (the workspace), `$state`
 * (OpenClaw's state folder) or `**` (anywhere). The last match counts, but none outranks `guard`. `except` lists
 * patterns, or file names, that the entry leaves out.
 */
export const PathClassSchema = v.strictObject({
  class: v.string(),
  match: v.array(v.string()),
  except: v.optional(v.array(v.string())),
});
