import * as v from "valibot";

/** What a shell program does with its operands. */
export const ProgramSchema = v.strictObject({ operands: v.optional(v.string()) });

/** A class of paths, with the patterns that belong to it. The first match counts. */
export const PathClassSchema = v.strictObject({ class: v.string(), match: v.array(v.string()) });

export type Program = v.InferOutput<typeof ProgramSchema>;
