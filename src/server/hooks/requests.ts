import * as v from "valibot";

const Name = v.nullish(v.pipe(v.string(), v.maxLength(1000)), "");

export const BeforeCallSchema = v.object({
  toolName: v.pipe(v.string(), v.nonEmpty(), v.maxLength(1000)),
  params: v.nullish(
    v.custom<Record<string, unknown>>(
      (input) => typeof input === "object" && !Array.isArray(input),
      "Expected an object",
    ),
    {},
  ),
  toolKind: Name,
  runId: Name,
  toolCallId: Name,
  agentId: Name,
  sessionKey: Name,
  /** The user's words in this run. Without them, no target counts as named by the user. */
  prompt: v.nullish(v.string(), ""),
  /** Where relative paths lead; the agent's workspace in OpenClaw's config when absent. */
  workspaceDir: Name,
});

export const AfterCallSchema = v.object({
  ...BeforeCallSchema.entries,
  error: v.nullish(v.string(), ""),
  durationMs: v.nullish(v.number()),
  toolResultFailed: v.nullish(v.boolean(), false),
  resultSummary: v.optional(v.unknown()),
});

export const ResolutionSchema = v.object({ actionId: v.string(), decision: v.string() });

export type BeforeCall = v.InferOutput<typeof BeforeCallSchema>;
export type AfterCall = v.InferOutput<typeof AfterCallSchema>;
