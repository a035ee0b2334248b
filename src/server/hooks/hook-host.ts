import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { sayReason } from "#engine/wording.ts";
import { Adviser } from "#guard/adviser.ts";
import { blockMessage, cardFor } from "#guard/card.ts";
import type { Guard, Judged } from "#guard/guard.ts";
import { configuredPlace } from "#guard/place.ts";
import { isWrapper } from "#guard/wrappers.ts";
import { isApproval, type Status, statusOf } from "#model/action.ts";
import type { Actor, Place, Principal } from "#model/call.ts";
import { LIMITS } from "#model/limits.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Outcome, Resolution } from "#model/record.ts";
import { HttpError } from "#server/http/errors.ts";
import type { ActionRecord, AfterAnswer, BeforeAnswer, ResolutionAnswer } from "./answers.ts";
import type { AfterCall, BeforeCall } from "./requests.ts";

/** The token's holder stands for the owner. */
const OWNER: Principal = {
  id: "owner",
  kind: "owner",
  role: "owner",
  lineage: ["owner"],
  attended: true,
  channel: "http",
};

const RESOLUTIONS = new Map<string, Resolution>([
  ["allow-once", "allow-once"],
  ["allow-always", "allow-always"],
  ["deny", "denied"],
  ["timeout", "timeout"],
  ["cancelled", "cancelled"],
]);

interface HookAction {
  judged: Judged;
  createdAt: string;
  allowedDecisions: string[];
  outcome?: Outcome["status"];
}

/** Carries the HTTP hooks to the guard, as the plugin does OpenClaw's. It knows only the actions that came through it. */
export class HookHost {
  readonly #guard: Guard;
  readonly #adviser: Adviser;
  readonly #configFile: string | undefined;
  readonly #byId = new RecentMap<string, HookAction>(LIMITS.openCalls);
  readonly #byCall = new RecentMap<string, HookAction>(LIMITS.openCalls);
  readonly #places = new RecentMap<string, Place>(LIMITS.openCalls);
  readonly #prompts = new RecentMap<string, string>(LIMITS.openCalls);

  constructor(guard: Guard, configFile?: string) {
    this.#guard = guard;
    this.#adviser = new Adviser(guard);
    this.#configFile = configFile;
  }

  async before(request: BeforeCall): Promise<BeforeAnswer> {
    if (isWrapper(request)) return { action: "allow", action_record: { action_id: randomUUID(), wrapper: true } };
    const { toolName: tool, params, toolCallId: call_id, prompt } = request;
    const actor = actorOf(request);
    const run = `${actor.session} ${actor.run_id}`;
    if (prompt && this.#prompts.get(run) !== prompt) {
      this.#prompts.set(run, prompt);
      this.#guard.startRun({ ...actor, prompt });
    }
    const judged = await this.#adviser.judge({ tool, params, call_id, ...actor, place: this.#placeOf(request, run) });
    const action: HookAction = { judged, createdAt: new Date().toISOString(), allowedDecisions: [] };
    this.#byId.set(judged.body.action_id, action);
    this.#byCall.set(keyOf(request), action);

    const { policy, settings } = this.#guard;
    const { decision } = judged.body;
    const action_record = this.#describe(action);
    if (decision.action === "allow") return { action: "allow", action_record };
    if (decision.action === "block") {
      return { action: "block", action_record, blockReason: blockMessage(decision, policy, settings.language) };
    }
    const { title, description, severity, allowedDecisions } = cardFor(judged.body, policy, settings.language);
    action.allowedDecisions = allowedDecisions;
    return {
      action: "require_approval",
      action_record,
      title,
      message: description,
      severity,
      allowed_decisions: allowedDecisions,
    };
  }

  after(request: AfterCall): AfterAnswer {
    const action = this.#byCall.get(keyOf(request));
    if (!action) return { ok: false, error: "action_not_found" };
    const { call } = action.judged.body;
    const { agent, session } = actorOf(request);
    const differs =
      call.tool !== request.toolName ||
      (request.agentId && call.agent !== agent) ||
      (request.sessionKey && call.session !== session);
    if (differs) return { ok: false, error: "hook_context_mismatch" };
    if (action.outcome || ["blocked", "rejected"].includes(statusOfAction(action))) {
      return { ok: false, error: "action_already_terminal" };
    }

    const { error, toolResultFailed, resultSummary = "", durationMs } = request;
    const failed = toolResultFailed || error !== "";
    const text = typeof resultSummary === "string" ? resultSummary : JSON.stringify(resultSummary);
    this.#guard.finish(action.judged, { text: text || error, failed, durationMs: durationMs ?? undefined });
    action.outcome = failed ? "failed" : "executed";
    return { ok: true, action: this.#describe(action) };
  }

  /** Notes what the client's own card decided. */
  resolve(actionId: string, answer: string): ResolutionAnswer {
    const resolution = RESOLUTIONS.get(answer);
    if (!resolution)
      throw new HttpError(
        400,
        "unsupported_resolution",
        `The decision is one of ${[...RESOLUTIONS.keys()].join(", ")}.`,
      );
    const action = this.#byId.get(actionId);
    if (!action) throw new HttpError(404, "action_not_found", "No action with this id came in through the HTTP hooks.");
    const { judged, allowedDecisions } = action;
    if (judged.body.decision.action !== "ask" || (judged.resolution ?? resolution) !== resolution) {
      throw new HttpError(409, "resolution_conflict", `The action is already ${statusOfAction(action)}.`);
    }
    if (resolution === "allow-always" && !allowedDecisions.includes(resolution)) {
      throw new HttpError(400, "allow_always_not_eligible", "This action can be allowed only once.");
    }
    this.#guard.resolve(judged, resolution);
    return { ok: true, action_id: actionId, decision_state: isApproval(resolution) ? "approved" : "rejected" };
  }

  #placeOf({ workspaceDir, agentId }: BeforeCall, run: string): Place {
    if (workspaceDir) return { home: homedir(), workspace: resolve(workspaceDir) };
    const place = this.#places.get(run) ?? configuredPlace(agentId || "main", this.#configFile);
    this.#places.set(run, place);
    return place;
  }

  #describe(action: HookAction): ActionRecord {
    const { action_id, decision } = action.judged.body;
    const { rule_ids, policy_decision } = decision;
    const reason = sayReason(decision.reason, this.#guard.policy, "en");
    return {
      action_id,
      created_at: action.createdAt,
      status: statusOfAction(action),
      decision: { action: decision.action, reason, rule_ids, policy_decision },
    };
  }
}

function statusOfAction({ judged, outcome }: HookAction): Status {
  return statusOf(judged.body.decision.action, judged.resolution, outcome);
}

function actorOf({ agentId, sessionKey, runId }: BeforeCall): Actor {
  const agent = agentId || "main";
  return { agent, session: sessionKey || `agent:${agent}:http`, run_id: runId, principal: OWNER };
}

function keyOf({ runId, toolCallId }: BeforeCall): string {
  return JSON.stringify([runId, toolCallId]);
}
