import { randomUUID } from "node:crypto";
import type { Params } from "#model/call.ts";
import { GATEWAY_PORT } from "#model/product.ts";
import type { HookContext, HostResolution, InputProvenance, PluginApi, ToolAnswer } from "#plugin/host.ts";

/** The default export of the plugin's module. */
export interface Plugin {
  register(api: PluginApi): void;
}

export interface HostOptions {
  /** The guard's data folder. */
  dataFolder: string;
  workspace?: string;
  config?: PluginApi["config"];
  /** When false, `before_agent_run` is withheld, as it is without `allowConversationAccess`. */
  conversationAccess?: boolean;
}

/** Who starts a turn. The default is the owner, in the web chat of the main agent's main session. */
export interface Speaker {
  agent?: string;
  session?: string;
  channel?: string;
  /** The chat id of a sender who is not the owner. */
  guest?: string;
  cron?: boolean;
}

/** What becomes of a call. */
export interface Fate {
  /** The answer to its card, if it gets one. The default is `allow-once`. */
  answer?: HostResolution;
  result?: string;
  error?: string;
  durationMs?: number;
}

type Handler = (event: object, context: object) => unknown;

interface Origin extends HookContext {
  agentId: string;
  sessionKey: string;
}

/** `after_tool_call` gets this much of a result; `tool_result_persist` gets it all. */
const SHOWN_LENGTH = 8000;
const REFUSALS: Partial<Record<HostResolution, string>> = {
  deny: "Denied by user. The tool call did not run.",
  timeout: "Approval timed out",
  cancelled: "Plugin approval unavailable (no approval route)",
};

/** Stands in for an OpenClaw gateway: fires a plugin's hooks in the real order and shapes, and runs no tool. */
export class StandInHost {
  /** What the plugin logged. */
  readonly log: string[] = [];
  readonly #hooks = new Map<string, Handler>();
  readonly #workspace: string;

  constructor(plugin: Plugin, { dataFolder, workspace, config = {}, conversationAccess = true }: HostOptions) {
    this.#workspace = workspace ?? "/home/user/.openclaw/workspace";
    const note = (message: string): void => void this.log.push(message);
    const api = {
      registrationMode: "full",
      config,
      pluginConfig: { dataFolder },
      logger: { warn: note, error: note },
      on: (hook: string, handler: unknown): void => {
        if (conversationAccess || hook !== "before_agent_run") this.#hooks.set(hook, handler as Handler);
      },
      runtime: {
        config: { current: () => config },
        agent: { resolveAgentWorkspaceDir: () => this.#workspace },
        sandbox: { resolveWorkspaceAuthority: () => ({ sandboxed: false, workspaceAccess: "rw" as const }) },
      },
    };
    plugin.register(api);
    this.start();
  }

  fire(hook: string, event: object, context: object): unknown {
    return this.#hooks.get(hook)?.(event, context);
  }

  start(): void {
    this.fire("gateway_start", { port: GATEWAY_PORT }, { port: GATEWAY_PORT });
  }

  stop(): void {
    this.fire("gateway_stop", { reason: "gateway stopping" }, { port: GATEWAY_PORT });
  }

  /** Starts a turn. */
  say(prompt: string, { agent = "main", session, channel = "webchat", guest, cron }: Speaker = {}): Turn {
    if (cron) {
      const sessionKey = session ?? `agent:${agent}:cron:${randomUUID()}:run:${randomUUID()}`;
      return this.open(prompt, { agentId: agent, sessionKey, trigger: "cron" });
    }
    const sessionKey = session ?? (guest ? `agent:${agent}:${channel}:direct:${guest}` : `agent:${agent}:main`);
    const requester = { channel, senderId: guest ?? "gateway-client", senderIsOwner: guest === undefined };
    return this.open(prompt, { agentId: agent, sessionKey, channel, chatId: guest ?? sessionKey, requester });
  }

  /** Starts a turn from its hook context. */
  open(prompt: string, { requester, ...origin }: Origin): Turn {
    const { agentId, sessionKey, inputProvenance: provenance } = origin;
    const { senderId, senderIsOwner } = requester ?? {};
    const context = { trigger: "user", ...origin, runId: randomUUID(), workspaceDir: this.#workspace };
    const message = { role: "user", content: prompt, provenance, __openclaw: { senderIsOwner } };
    this.fire("before_message_write", { message }, { agentId, sessionKey });
    this.fire("before_agent_run", { prompt, senderId, senderIsOwner }, context);
    return new Turn(this, { ...context, requester });
  }
}

/** One run of an agent. */
export class Turn {
  readonly session: string;
  readonly #host: StandInHost;
  readonly #origin: Origin;
  readonly #run = new AbortController();
  #calls = 0;

  constructor(host: StandInHost, origin: Origin) {
    this.#host = host;
    this.#origin = origin;
    this.session = origin.sessionKey;
  }

  /** Plays a whole call. */
  async call(tool: string, params: Params, fate?: Fate): Promise<OpenCall> {
    const call = await this.begin(tool, params);
    call.end(fate);
    return call;
  }

  /** Has a call judged and leaves it open: pending if it asks, else as if running. */
  async begin(toolName: string, params: Params): Promise<OpenCall> {
    const { agentId, sessionKey, runId, requester, trigger } = this.#origin;
    const toolCallId = `call_${++this.#calls}`;
    const event = { toolName, params, runId, toolCallId };
    const context = { toolName, agentId, sessionKey, runId, toolCallId };
    const abortSignal = this.#run.signal;
    const answer = await this.#host.fire("before_tool_call", event, { ...context, abortSignal, requester });
    const call = new OpenCall(answer as ToolAnswer | undefined, ({ result = "", error, durationMs = 40 }) => {
      const text = error ?? result;
      const shown = { content: [{ type: "text", text: text.slice(0, SHOWN_LENGTH) }] };
      this.#host.fire("after_tool_call", { ...event, result: shown, error, durationMs }, context);
      const message = { role: "toolResult", toolCallId, toolName, content: [{ type: "text", text }] };
      this.#host.fire("tool_result_persist", { toolName, toolCallId, message }, { agentId, sessionKey, toolCallId });
    });
    if (trigger === "cron" || sessionKey.includes(":subagent:")) call.answer("cancelled");
    return call;
  }

  /** Aborts the run. End its pending calls with the answer `cancelled`. */
  abort(): void {
    this.#run.abort();
  }

  /** Calls `sessions_spawn` and starts the subagent's turn. */
  async spawn(task: string): Promise<Turn> {
    const { agentId, sessionKey: requesterSessionKey } = this.#origin;
    const childSessionKey = `agent:${agentId}:subagent:${randomUUID()}`;
    const call = await this.begin("sessions_spawn", { task });
    this.#host.fire("subagent_spawned", { childSessionKey, agentId }, { childSessionKey, requesterSessionKey });
    call.end({ result: JSON.stringify({ status: "accepted", childSessionKey }) });
    return this.#follow(`[Subagent Task] ${task}`, childSessionKey);
  }

  /** Starts the turn in which a subagent's result reaches this session. */
  receive(child: Turn, result: string): Turn {
    const provenance = { kind: "inter_session", sourceSessionKey: child.session, sourceTool: "subagent_announce" };
    return this.#follow(`A background task completed.\n\n${result}`, this.session, provenance);
  }

  #follow(prompt: string, sessionKey: string, inputProvenance?: InputProvenance): Turn {
    const { agentId, channel, chatId } = this.#origin;
    const requester = { channel, senderIsOwner: false };
    return this.#host.open(prompt, { agentId, sessionKey, channel, chatId, requester, inputProvenance });
  }
}

/** A call between its verdict and its end. */
export class OpenCall {
  readonly verdict: "allow" | "ask" | "block";
  readonly card: ToolAnswer["requireApproval"];
  readonly blockReason: string | undefined;
  #resolution: HostResolution | undefined;
  readonly #report: (fate: Fate) => void;

  constructor({ block, blockReason, requireApproval }: ToolAnswer = {}, report: (fate: Fate) => void) {
    this.verdict = block ? "block" : requireApproval ? "ask" : "allow";
    this.card = requireApproval;
    this.blockReason = blockReason;
    this.#report = report;
  }

  get pending(): boolean {
    return this.card !== undefined && this.#resolution === undefined;
  }

  /** What the model is told in place of a result, if the call may not run. */
  get refusal(): string | undefined {
    return this.blockReason ?? (this.#resolution && REFUSALS[this.#resolution]);
  }

  /** Answers its card, if it has one that is still open. */
  answer(resolution: HostResolution): void {
    if (!this.card || this.#resolution) return;
    const withheld = resolution === "allow-always" && !this.card.allowedDecisions.includes(resolution);
    this.#resolution = withheld ? "allow-once" : resolution;
    this.card.onResolution?.(this.#resolution);
  }

  /** Reports its end, which OpenClaw does for calls that never ran, too. */
  end(fate: Fate = {}): void {
    this.answer(fate.answer ?? "allow-once");
    this.#report(this.refusal ? { error: this.refusal, durationMs: 0 } : fate);
  }
}
