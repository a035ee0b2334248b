import { PRODUCT } from "#model/product.ts";
import type { Bridge } from "./bridge.ts";
import type { HookContext, HookEvents, PluginApi, ToolAnswer } from "./host.ts";
import { sharedBridge } from "./shared-bridge.ts";

/** Last among hooks, so that no other plugin can rewrite a call after its verdict. */
const LAST = { priority: -1_000_000 };

const GUARD_FAILED: ToolAnswer["requireApproval"] = {
  title: "The guard failed: check this call yourself",
  description:
    "openclaw-guard could not judge this call. The gateway's log says why; `openclaw-guard doctor` names the fix.",
  severity: "critical",
  allowedDecisions: ["allow-once", "deny"],
};

/** Never throws: a gateway whose plugin fails to register runs on unguarded. */
function register(api: PluginApi): void {
  let bridge: Bridge | undefined;
  const attempt = <T>(work: (bridge: Bridge) => T, otherwise?: T): T | undefined => {
    try {
      bridge ??= sharedBridge(api);
      return work(bridge);
    } catch (error) {
      api.logger.error(`${PRODUCT}: ${(error as Error).stack}`);
      return otherwise;
    }
  };
  const listen = <H extends keyof HookEvents>(
    hook: H,
    work: (bridge: Bridge, event: HookEvents[H], context: HookContext) => void,
  ): void => {
    try {
      api.on(hook, (event, context) => void attempt((ready) => work(ready, event, context)));
    } catch (error) {
      api.logger.warn(`${PRODUCT}: OpenClaw refused the ${hook} hook: ${error}`);
    }
  };

  api.on(
    "before_tool_call",
    (event, context) => attempt((ready) => ready.beforeCall(event, context, api), { requireApproval: GUARD_FAILED }),
    LAST,
  );
  listen("after_tool_call", (ready, event, context) => ready.afterCall(event, context));
  listen("tool_result_persist", (ready, event, context) => ready.resultStored(event, context));
  listen("before_message_write", (ready, event, context) => ready.messageWritten(event, context));
  listen("before_agent_run", (ready, event, context) => ready.runStarted(event, context));
  listen("subagent_spawned", (ready, { childSessionKey }, { requesterSessionKey }) => {
    if (childSessionKey && requesterSessionKey) ready.turns.spawned(childSessionKey, requesterSessionKey);
  });
  listen("gateway_start", ({ live }, { port }) => {
    live.gatewayPort = port;
    live.start();
    live.tick();
  });
  listen("gateway_stop", ({ live }, { reason = "gateway stopping" }) => live.stop(reason));
}

export default { id: PRODUCT, name: "OpenClaw Guard", register };
