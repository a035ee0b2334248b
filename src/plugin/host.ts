import type { Card } from "#guard/card.ts";
import type { HostConfig } from "#guard/installation.ts";
import type { Params, Sandbox } from "#model/call.ts";

// The parts of OpenClaw's plugin API that the guard uses, as of 2026.9.6.

export interface Requester {
  channel?: string;
  senderId?: string;
  senderIsOwner?: boolean;
}

export interface InputProvenance {
  kind?: string;
  sourceTool?: string;
  sourceSessionKey?: string;
}

export interface HookContext {
  agentId?: string;
  sessionKey?: string;
  runId?: string;
  toolCallId?: string;
  toolKind?: string;
  abortSignal?: AbortSignal;
  requester?: Requester;
  workspaceDir?: string;
  trigger?: string;
  channel?: string;
  channelId?: string;
  chatId?: string;
  inputProvenance?: InputProvenance;
  childSessionKey?: string;
  requesterSessionKey?: string;
}

export interface ToolEvent {
  toolName: string;
  params: Params;
  toolKind?: string;
  runId?: string;
  toolCallId?: string;
}

export interface ToolResult {
  content?: string | { type: string; text?: string }[];
  details?: { status?: string; content?: unknown; aggregated?: unknown };
}

export type HostResolution = "allow-once" | "allow-always" | "deny" | "timeout" | "cancelled";

export interface ToolAnswer {
  params?: Params;
  block?: boolean;
  blockReason?: string;
  requireApproval?: Card & { timeoutMs?: number; onResolution?: (resolution: HostResolution) => void };
}

export interface HookEvents {
  before_tool_call: ToolEvent;
  after_tool_call: ToolEvent & { result?: ToolResult; error?: string; durationMs?: number };
  tool_result_persist: { toolCallId?: string; message?: ToolResult };
  before_agent_run: { prompt?: string; senderId?: string; senderIsOwner?: boolean };
  before_message_write: {
    message?: ToolResult & { role?: string; provenance?: InputProvenance; __openclaw?: { senderIsOwner?: boolean } };
  };
  subagent_spawned: { childSessionKey?: string };
  gateway_start: { port?: number };
  gateway_stop: { reason?: string };
}

interface SandboxConfig {
  sandbox?: { docker?: { binds?: string[] } };
}

export interface PluginApi {
  registrationMode?: string;
  rootDir?: string;
  /** `plugins.entries.openclaw-guard.config`. */
  pluginConfig?: { dataFolder?: string };
  config: HostConfig & { agents?: { defaults?: SandboxConfig; entries?: Record<string, SandboxConfig> } };
  logger: { warn(message: string): void; error(message: string): void };
  on<H extends keyof HookEvents>(
    hook: H,
    handler: (event: HookEvents[H], context: HookContext) => unknown,
    options?: { priority?: number },
  ): void;
  runtime: {
    config: { current(): PluginApi["config"] };
    agent: { resolveAgentWorkspaceDir(config: unknown, agentId: string): string };
    sandbox: {
      resolveWorkspaceAuthority(query: { config: unknown; agentId: string; sessionKey: string }): {
        sandboxed: boolean;
        workspaceAccess: Sandbox["workspace_access"];
      };
    };
  };
}

export function textOf(result: ToolResult | undefined): string {
  const content = result?.content ?? "";
  if (typeof content === "string") return content;
  return content.length === 1 ? (content[0]?.text ?? "") : content.map((part) => part.text ?? "").join("\n");
}
