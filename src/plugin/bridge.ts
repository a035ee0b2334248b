import { homedir } from "node:os";
import { Adviser } from "#guard/adviser.ts";
import { blockMessage, cardFor } from "#guard/card.ts";
import type { Judged } from "#guard/guard.ts";
import type { LiveGuard } from "#guard/live-guard.ts";
import { isWrapper } from "#guard/wrappers.ts";
import { type Actor, callOf, type Place } from "#model/call.ts";
import { LIMITS } from "#model/limits.ts";
import { RecentMap } from "#model/recent-map.ts";
import { HEARTBEAT_MS, type Resolution } from "#model/record.ts";
import {
  type HookContext,
  type HookEvents,
  type HostResolution,
  type PluginApi,
  type ToolAnswer,
  type ToolEvent,
  textOf,
} from "./host.ts";
import { currentInstallation } from "./installation.ts";
import { type Opening, Turns } from "./turns.ts";

/** `after_tool_call` gets this much of a result. */
const HOST_TEXT_LIMIT = 8000;
const INNER_CALL = /^tool_search_code:(.+):[^:]+:\d+$/;

type Answer = ToolAnswer | undefined;

/** Carries OpenClaw's hooks to the guard and its verdicts back. One serves every copy of the plugin in a process. */
export class Bridge {
  readonly live: LiveGuard;
  readonly turns = new Turns();
  readonly #adviser: Adviser;
  readonly #open = new RecentMap<string, Judged>(LIMITS.openCalls);
  /** Calls whose result arrived cut, by the outer call under which the whole of it will be stored. */
  readonly #cut = new RecentMap<string, Judged[]>(100);
  readonly #places = new RecentMap<string, Place>(LIMITS.openCalls);
  readonly #workspaces = new RecentMap<string, string>(LIMITS.openCalls);
  /** A turn as `before_message_write` showed it, kept in case `before_agent_run` never tells more. */
  readonly #unannounced = new RecentMap<string, [Opening, HookContext]>(LIMITS.openCalls);
  #lookedAt = performance.now();

  constructor(live: LiveGuard) {
    this.live = live;
    this.#adviser = new Adviser(live.guard);
  }

  gatewayStarted(port: number | undefined, api: PluginApi): void {
    this.live.gatewayPort = port;
    this.#lookAround(api);
    this.live.start();
    this.live.tick();
  }

  /** A run in flight may wake the guard again, and its heartbeat must not pass for a guarded gateway's then. */
  gatewayStopped(reason: string): void {
    this.live.gatewayPort = undefined;
    this.live.stop(reason);
  }

  messageWritten({ message }: HookEvents["before_message_write"], context: HookContext): void {
    if (message?.role !== "user" || !context.sessionKey) return;
    const opening = {
      prompt: textOf(message),
      senderIsOwner: message.__openclaw?.senderIsOwner,
      provenance: message.provenance,
    };
    this.#unannounced.set(context.sessionKey, [opening, context]);
  }

  runStarted({ prompt = "", ...sender }: HookEvents["before_agent_run"], context: HookContext): void {
    const { senderId, senderIsOwner } = sender;
    this.live.start();
    this.live.guard.startRun(
      this.turns.open({ prompt, senderId, senderIsOwner, provenance: context.inputProvenance }, context),
    );
    if (context.runId) this.#workspaces.set(context.runId, context.workspaceDir ?? "");
  }

  /** A promise only where a model is asked. */
  beforeCall(event: ToolEvent, context: HookContext, api: PluginApi): Answer | Promise<Answer> {
    if (isWrapper(event)) return undefined;
    this.live.start();
    this.#announce(context);
    const actor = this.turns.actorOf(context);
    const { toolName, params, toolCallId = "" } = event;
    const judged = this.#adviser.judge(callOf(toolName, params, toolCallId, actor, this.#placeOf(actor, api)));
    return judged instanceof Promise
      ? judged.then((advised) => this.#answer(advised, event, context))
      : this.#answer(judged, event, context);
  }

  #answer(judged: Judged, event: ToolEvent, context: HookContext): Answer {
    const { guard } = this.live;
    const { params } = event;
    this.#open.set(keyOf(event, context), judged);
    const { decision } = judged.body;
    if (decision.action === "block")
      return { block: true, blockReason: blockMessage(decision, guard.policy, guard.settings.language) };
    // Handing the arguments back undoes an earlier plugin's rewrite, so that what was judged is what runs.
    if (decision.action === "allow") return guard.policy.profile === "observe" ? undefined : { params };
    const card = cardFor(judged.body, guard.policy, guard.settings.language);
    const onResolution = (answer: HostResolution): void => guard.resolve(judged, resolutionOf(answer, context));
    return {
      params,
      requireApproval: { ...card, timeoutMs: guard.settings.approval_timeout_seconds * 1000, onResolution },
    };
  }

  afterCall(event: HookEvents["after_tool_call"], context: HookContext): void {
    const key = keyOf(event, context);
    const judged = this.#open.get(key);
    if (!judged) return;
    this.#open.delete(key);
    const { result, error, params, durationMs, toolCallId = "" } = event;
    const shown = textOf(result) || (error ?? "");
    const whole = result?.details?.content;
    const text = typeof whole === "string" && whole.length > shown.length ? whole : shown;
    this.live.guard.finish(judged, { text, failed: error !== undefined, params, durationMs });
    if (text === shown && shown.length >= HOST_TEXT_LIMIT) {
      const outer = `${context.sessionKey} ${INNER_CALL.exec(toolCallId)?.[1] ?? toolCallId}`;
      this.#cut.set(outer, [...(this.#cut.get(outer) ?? []), judged]);
    }
  }

  resultStored({ toolCallId, message }: HookEvents["tool_result_persist"], context: HookContext): void {
    if (this.#cut.size === 0) return;
    const outer = `${context.sessionKey} ${toolCallId}`;
    for (const judged of this.#cut.get(outer) ?? []) this.live.guard.read(judged, textOf(message));
    this.#cut.delete(outer);
  }

  /** Opens the turn from its written message, where the host withholds `before_agent_run`. */
  #announce(context: HookContext): void {
    const { sessionKey = "", runId = "", requester } = context;
    const waiting = this.#unannounced.get(sessionKey);
    if (!waiting || !runId) return;
    this.#unannounced.delete(sessionKey);
    if (this.#workspaces.has(runId)) return;
    this.live.guard.startRun(this.turns.open({ ...waiting[0], ...requester }, { ...waiting[1], ...context }));
  }

  #lookAround(api: PluginApi): void {
    const { store, gatewayPort } = this.live;
    this.live.describe(currentInstallation(store.folder, api, gatewayPort));
    this.#lookedAt = performance.now();
  }

  /** Asked of the host once a run, since its answers cost more than a whole decision. */
  #placeOf({ agent, session, run_id }: Actor, api: PluginApi): Place {
    const known = this.#places.get(run_id);
    if (known) return known;
    if (performance.now() - this.#lookedAt > HEARTBEAT_MS) this.#lookAround(api);
    const { runtime } = api;
    const config = runtime.config.current();
    const workspace = this.#workspaces.get(run_id) || runtime.agent.resolveAgentWorkspaceDir(config, agent);
    const place: Place = { home: homedir(), workspace };
    const { sandboxed, workspaceAccess } = runtime.sandbox.resolveWorkspaceAuthority({
      config,
      agentId: agent,
      sessionKey: session,
    });
    if (sandboxed) {
      const scopes = [config.agents?.defaults, config.agents?.entries?.[agent]];
      place.sandbox = {
        workspace_access: workspaceAccess,
        binds: scopes.flatMap((scope) => scope?.sandbox?.docker?.binds ?? []),
      };
    }
    if (run_id) this.#places.set(run_id, place);
    return place;
  }
}

function keyOf(event: ToolEvent, context: HookContext): string {
  return `${event.runId ?? context.runId} ${event.toolCallId}`;
}

/** OpenClaw says `cancelled` both for an aborted run and for a card that it could show to nobody. */
function resolutionOf(answer: HostResolution, { abortSignal }: HookContext): Resolution {
  if (answer === "cancelled") return abortSignal?.aborted ? "cancelled" : "no_approver";
  return answer === "deny" ? "denied" : answer;
}
