import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isWrapper } from "#guard/wrappers.ts";
import { rawLines } from "#journal/reader.ts";
import type { Params } from "#model/call.ts";
import { UserError } from "#model/user-error.ts";
import { findOpenClaw, runOpenClaw } from "#openclaw/find.ts";
import { type HookEvents, textOf } from "#plugin/host.ts";
import type { Opening } from "#plugin/turns.ts";

/** A row of `openclaw sessions --json`. */
interface Session {
  key: string;
  agentId: string;
  spawnedBy?: string;
}

export type Step = { at: number; session: Session } & (
  | { kind: "turn"; opening: Opening }
  | { kind: "call"; id: string; tool: string; params: Params }
  | { kind: "result"; id: string; text: string; failed: boolean }
);

type Message = NonNullable<HookEvents["before_message_write"]["message"]> & {
  __openclaw?: { senderId?: string };
  toolCallId?: string;
  isError?: boolean;
  customType?: string;
  details?: { toolCallId: string; toolName: string; input?: Params; result?: Message };
};

/** A line of a trajectory's `events.jsonl`. */
interface TrajectoryEvent {
  source: string;
  type: string;
  ts: string;
  data: { message?: Message; toolCallId?: string; name?: string; arguments?: Params };
}

export interface Reading {
  onProgress(share: number): void;
  /** Told of each session that OpenClaw could not export. */
  onSkip(why: string): void;
}

/** Every step of every stored session in time order, through OpenClaw's own export, which is deleted afterwards. */
export async function readSessions({ onProgress, onSkip }: Reading): Promise<Step[]> {
  const openclaw = await findOpenClaw();
  if (!openclaw) throw new UserError("No OpenClaw was found. Put its `openclaw` command on the PATH.");
  const listed = await runOpenClaw(openclaw, ["sessions", "--all-agents", "--limit", "all", "--json"]);
  if (!listed.ok) throw new UserError(`OpenClaw could not list its sessions: ${listed.complaint}`);
  const { sessions }: { sessions: Session[] } = JSON.parse(listed.stdout);

  const steps: Step[] = [];
  for (const [index, session] of sessions.entries()) {
    onProgress(index / sessions.length);
    using scratch = mkdtempDisposableSync(join(tmpdir(), "guard-history-"));
    const which = [`--session-key=${session.key}`, `--agent=${session.agentId}`];
    const exported = await runOpenClaw(openclaw, [
      "sessions",
      "export-trajectory",
      ...which,
      "--workspace",
      scratch.path,
      "--json",
    ]);
    if (!exported.ok) {
      onSkip(`The session ${session.key} was left out: ${exported.complaint}`);
      continue;
    }
    for (const { bytes } of rawLines(join(JSON.parse(exported.stdout).outputDir, "events.jsonl"))) {
      steps.push(...stepsIn(JSON.parse(bytes.toString()), session));
    }
  }
  return steps.sort((a, b) => a.at - b.at);
}

/** Each call is also a runtime event, but those are cut, and only the latest are kept. */
function stepsIn({ source, type, ts, data }: TrajectoryEvent, session: Session): Step[] {
  if (source !== "transcript") return [];
  const place = { at: Date.parse(ts), session };
  const { message, name: tool = "", toolCallId: id = "", arguments: params = {} } = data;
  const resultOf = (id: string, result: Message | undefined): Step => ({
    ...place,
    kind: "result",
    id,
    text: textOf(result),
    failed: result?.isError ?? false,
  });

  if (type === "user.message" && message) {
    const { senderIsOwner, senderId } = message.__openclaw ?? {};
    return [
      {
        ...place,
        kind: "turn",
        opening: { prompt: textOf(message), senderIsOwner, senderId, provenance: message.provenance },
      },
    ];
  }
  if (type === "tool.call") {
    const toolKind = tool === "exec" && "code" in params ? "code_mode_exec" : undefined;
    return isWrapper({ toolName: tool, toolKind }) ? [] : [{ ...place, kind: "call", id, tool, params }];
  }
  if (type === "tool.result") return [resultOf(message?.toolCallId ?? "", message)];
  if (message?.customType !== "openclaw.nested-tool.v1" || !message.details) return [];
  const { toolCallId, toolName, input = {}, result } = message.details;
  return [{ ...place, kind: "call", id: toolCallId, tool: toolName, params: input }, resultOf(toolCallId, result)];
}
