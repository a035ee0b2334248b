import * as v from "valibot";
import { STATUSES } from "#model/action.ts";
import { VERDICTS } from "#model/decision.ts";

const Names = v.array(v.string());

const ActionRecordSchema = v.object({
  action_id: v.string(),
  created_at: v.string(),
  status: v.picklist(STATUSES),
  decision: v.object({
    action: v.picklist(VERDICTS),
    reason: v.string(),
    rule_ids: Names,
    policy_decision: v.object({
      effect: v.string(),
      match_status: v.string(),
      missing_features: Names,
      requested_delta: Names,
      excessive_permissions: Names,
      combo_violations: Names,
      policy_version: v.string(),
    }),
  }),
});

/** A call that only carries others, which are judged in their turn. It is not recorded. */
const WrapperSchema = v.object({ action_id: v.string(), wrapper: v.literal(true) });

export const BeforeAnswerSchema = v.variant("action", [
  v.object({ action: v.literal("allow"), action_record: v.union([ActionRecordSchema, WrapperSchema]) }),
  v.object({ action: v.literal("block"), action_record: ActionRecordSchema, blockReason: v.string() }),
  v.object({
    action: v.literal("require_approval"),
    action_record: ActionRecordSchema,
    title: v.string(),
    message: v.string(),
    severity: v.string(),
    allowed_decisions: Names,
  }),
]);

export const AfterAnswerSchema = v.variant("ok", [
  v.object({ ok: v.literal(true), action: ActionRecordSchema }),
  v.object({
    ok: v.literal(false),
    error: v.picklist(["action_not_found", "hook_context_mismatch", "action_already_terminal"]),
  }),
]);

export const ResolutionAnswerSchema = v.object({
  ok: v.literal(true),
  action_id: v.string(),
  decision_state: v.picklist(["approved", "rejected"]),
});

export type ActionRecord = v.InferOutput<typeof ActionRecordSchema>;
export type BeforeAnswer = v.InferOutput<typeof BeforeAnswerSchema>;
export type AfterAnswer = v.InferOutput<typeof AfterAnswerSchema>;
export type ResolutionAnswer = v.InferOutput<typeof ResolutionAnswerSchema>;
