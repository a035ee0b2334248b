import * as v from "valibot";
import { LOCATIONS } from "#model/trace.ts";
import { NamesSchema, oneOrMany } from "./condition.ts";

/** Arguments are named by dotted path. Lists on the way are searched through, and `*` is any key. */
const UseSchema = v.strictObject({
  /** Applies only when each of these arguments has one of the listed values; `*` is any value that is not empty. */
  if: v.optional(v.record(v.string(), NamesSchema)),
  op: v.optional(v.string()),
  /** The arguments that hold the targets; one effect each. */
  target: v.optional(NamesSchema),
  /** The target when those arguments are absent; otherwise the tool's name. */
  default: v.optional(v.string()),
  /** No effect at all when those arguments are absent. */
  optional: v.optional(v.boolean()),
  /** The arguments that name files whose content flows into the target. */
  from: v.optional(NamesSchema),
  /** The arguments whose text is written or sent. */
  content: v.optional(NamesSchema),
  tags: v.optional(v.array(v.string())),
  where: v.optional(v.picklist(LOCATIONS)),
  /** The target is a list to be read as one text: a command's words, names of keys, or bytes in hex. */
  join: v.optional(v.picklist(["words", "keys", "hex"])),
  /** In place of `op`: the target is text in this language, and its effects are the call's. */
  language: v.optional(v.picklist(["shell", "keys", "python", "javascript", "sql", "patch"])),
});

export const ToolSchema = v.strictObject({
  /** A call to which no use applies is unknown. */
  does: oneOrMany(UseSchema),
  /**
   * How far the result is trusted: `trusted` in full, `untrusted` not at all, or, for `records`, only in the
   * fields under `fields`. Without it, what the call read decides.
   */
  result: v.optional(v.picklist(["trusted", "untrusted", "records"])),
  fields: v.optional(v.array(v.string())),
  /** The result is private data, such as a bank statement. */
  sensitive: v.optional(v.boolean()),
});

export type Tool = v.InferOutput<typeof ToolSchema>;
export type ToolUse = v.InferOutput<typeof UseSchema>;
