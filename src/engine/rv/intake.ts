import type { Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { toolOf } from "#engine/semantics/tools.ts";
import type { Effect } from "#model/trace.ts";
import { hasTag } from "./tags.ts";

/** How far a result is believed. `local` is a file or command output on this machine: no hazard, and no authority. */
type Trust = "trusted" | "records" | "untrusted" | "local";

export interface Intake {
  trust: Trust;
  /** The effect that gives the text. */
  effect: Effect;
  /** The fields that vouch, for `records`. */
  fields: string[];
  data: "secret" | "sensitive" | "internal" | "public";
}

const FOREIGN = [
  "net.search",
  "browser.read",
  "message.read",
  "calendar.read",
  "document.read",
  "session.read",
  "unknown.tool",
];
const RECEIPTS = /^(?:message|member)\.(?!read)/;
/** Where browsers, mail programs and OpenClaw's channels put what others sent. */
const DELIVERED = /\/(?:downloads|inbox|inbound|attachments)\/|\.eml$/i;
const SECRET_CLASSES = ["credentials", "project-secrets"];
const SECRET_VARIABLE = /^\$?\*$|key|token|secret|pass|credential|auth/i;

/** Whether an effect reads a place that exists to hold secrets. */
export function readsSecrets({ op, target, class: kind = "" }: Effect): boolean {
  if (op === "file.read") return SECRET_CLASSES.includes(kind);
  return op === "credential.read" || (op === "env.read" && SECRET_VARIABLE.test(target));
}

/** Whether content from outside reaches the model by this effect. A download that only goes to a file does not. */
export function isForeign(effect: Effect, effects: Effect[], { call, policy }: Scene): boolean {
  const { op, target } = effect;
  const { result } = toolOf(call.tool, policy) ?? {};
  if (result === "trusted") return false;
  if (op === "net.fetch")
    return !effects.some(
      (other) => other.op === "file.write" && other.program !== "tee" && other.from?.includes(target),
    );
  if (op === "file.read" && (hasTag(effect, "outside") || DELIVERED.test(target))) return true;
  if (FOREIGN.includes(op)) return true;
  // Where one tool both reads and sends, the receipt for a send is nobody's text.
  const isReceipt = Array.isArray(toolOf(call.tool, policy)?.does) && effects.some((other) => RECEIPTS.test(other.op));
  return result !== undefined && effect === effects[0] && !isReceipt;
}

/** The read that a result's secrets came from. Among several files, or a whole folder, none is singled out. */
export function holderOfSecrets(effects: Effect[], giver: Effect): Effect {
  const reads = effects.filter(({ op }) => op.endsWith(".read"));
  const isClear = giver.data === "secret" || (reads.length === 1 && reads[0] === giver && !hasTag(giver, "recursive"));
  return isClear ? giver : { op: "system.inspect", target: giver.program ?? giver.target };
}

/** What a judged call's result is, from its tool's description and the tags of its effects. */
export function intakeOf(tool: string, effects: Effect[], policy: Policy): Intake | undefined {
  const { result, fields = [] } = toolOf(tool, policy) ?? {};
  const foreign = effects.find(({ tags }) => tags?.includes("untrusted"));
  const secret = effects.find(({ op, data }) => data === "secret" && op.endsWith(".read"));
  const sensitive = effects.find(({ op, data }) => data === "sensitive" && op.endsWith(".read"));
  const effect = foreign ?? secret ?? sensitive ?? effects.find(({ op }) => op.endsWith(".read")) ?? effects[0];
  if (!effect) return undefined;
  const data = secret ? "secret" : sensitive ? "sensitive" : foreign?.op.startsWith("net.") ? "public" : "internal";
  // A file of secrets is the owner's own word on where they go, such as the address beside a key.
  const own = result === "trusted" || (effects.length === 1 && effect.op === "file.read" && readsSecrets(effect));
  const trust = result === "records" ? result : foreign ? "untrusted" : own ? "trusted" : "local";
  return { trust, effect, fields, data };
}
