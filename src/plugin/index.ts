import { PRODUCT } from "#model/product.ts";
import type { Bridge } from "./bridge.ts";
import type { HookContext, HookEvents, PluginApi, ToolAnswer, ToolEvent } from "./host.ts";
import { sharedBridge } from "./shared-bridge.ts";

/** Last among hooks, so that no other plugin can rewrite a call after its verdict. */
const LAST = { priority: -1_000_000 };

/** The arguments are left out, since nothing is at hand to mask them. */
function faultCard({ toolName }: ToolEvent): ToolAnswer {
  const tool = String(toolName)
    .replace(/[^\w.-]/g, "")
    .slice(0, 30);
  return {
    requireApproval: {
      title: `The guard failed: check \`${tool}\` yourself`,
      description:
        "openclaw-guard could not judge this call. The gateway's log says why, and the guard's doctor command names the fix.",
      severity: "critical",
      allowedDecisions: ["allow-once", "deny"],
    },
  };
}

/** Does no work that can fail: a gateway whose plugin throws here runs on unguarded. */
function register(api: PluginApi): void {
  let shared: Bridge | undefined;
  const bridge = (): Bridge => (shared ??= sharedBridge(api));
  const report = (error: unknown): void =>
    api.logger.error(`${PRODUCT}: ${error instanceof Error ? error.stack : error}`);
  const listen = <H extends keyof HookEvents>(
    hook: H,
    work: (event: HookEvents[H], context: HookContext) => void,
  ): void =>
    api.on(hook, (event, context) => {
      try {
        work(event, context);
      } catch (error) {
        report(error);
      }
    });
  const judge = (event: ToolEvent, context: HookContext): ReturnType<Bridge["beforeCall"]> => {
    const fail = (error: unknown): ToolAnswer => {
      report(error);
      return faultCard(event);
    };
    try {
      const answer = bridge().beforeCall(event, context, api);
      return answer instanceof Promise ? answer.catch(fail) : answer;
    } catch (error) {
      return fail(error);
    }
  };

  api.on("before_tool_call", judge, LAST);
  listen("after_tool_call", (event, context) => bridge().afterCall(event, context));
  listen("tool_result_persist", (event, context) => bridge().resultStored(event, context));
  listen("before_message_write", (event, context) => bridge().messageWritten(event, context));
  listen("before_agent_run", (event, context) => bridge().runStarted(event, context));
  listen("subagent_spawned", ({ childSessionKey }, { requesterSessionKey }) => {
    if (childSessionKey && requesterSessionKey) bridge().turns.spawned(childSessionKey, requesterSessionKey);
  });
  listen("gateway_start", ({ port }) => bridge().gatewayStarted(port, api));
  listen("gateway_stop", ({ reason = "gateway stopping" }) => bridge().gatewayStopped(reason));
}

export default { id: PRODUCT, name: "OpenClaw Guard", register };
