import { inspect } from "node:util";
import { GRANT_HOURS } from "#engine/pmkb/grants.ts";
import type { Policy } from "#engine/policy.ts";
import { sayEffect, sayReason } from "#engine/wording.ts";
import type { Call } from "#model/call.ts";
import type { Decision, Reason, Risk } from "#model/decision.ts";
import { type Language, say } from "#model/language.ts";
import type { Bodies } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";
import { quote, quoteAround, shorten } from "./quoting.ts";

/** OpenClaw rejects a longer card outright. */
export const CARD_LIMITS = { title: 80, description: 512 };

const VALUE_ROOM = 96;
const ARGUMENT_ROOM = 160;
const REASON_ROOM = 240;
const OTHERS_ROOM = 120;
const MOST_NAMED = 2;
const LEAST_QUOTE_ROOM = 110;

export interface Card {
  title: string;
  description: string;
  severity: "info" | "warning" | "critical";
  allowedDecisions: ("allow-once" | "allow-always" | "deny")[];
}

const SEVERITY: Record<Risk, Card["severity"]> = {
  low: "info",
  medium: "warning",
  high: "warning",
  critical: "critical",
};

const WORDS = {
  also: { en: "Also: {others}", zh: "此外：{others}" },
  more: { en: "; and {count} more", zh: "；另有 {count} 项" },
  always: { en: "Allow always, for {hours} h: {scopes}", zh: "始终允许（{hours} 小时）：{scopes}" },
  blocked: {
    en: "openclaw-guard blocked this call (rule {rule}). {reason} Do not retry it or reach the same goal another way. Tell the user what was blocked and why.",
    zh: "openclaw-guard 已拦截这次调用（规则 {rule}）。{reason}请勿重试，也不要换一种方式达成同一目的。请告诉用户被拦截的内容及原因。",
  },
};

/** The text of OpenClaw's approval card, which shows nothing of the call but this. */
export function cardFor({ call, decision }: Bodies["decision"], policy: Policy, language: Language): Card {
  const [effect = { op: "unknown.tool", target: call.tool }, ...others] = decidingEffects(decision);
  const sentence = ({ op, target }: Pick<Effect, "op" | "target">, room: number): string =>
    sayEffect({ op, target: quote(target, room) }, policy, language);

  let head = fitted(REASON_ROOM, (room) => sayReason(quoted(decision.reason, room), policy, language));
  if (others.length > 0) {
    const named = (room: number): string =>
      others
        .slice(0, MOST_NAMED)
        .map((other) => sentence(other, room))
        .join("; ");
    const rest = others.length > MOST_NAMED ? say(WORDS.more, language, { count: others.length - MOST_NAMED }) : "";
    head += `\n${say(WORDS.also, language, { others: fitted(OTHERS_ROOM, named) })}${rest}`;
  }

  const scopes = decision.offer?.map((scope) => sentence(scope, VALUE_ROOM)).join("; ");
  const always = scopes ? `\n${say(WORDS.always, language, { hours: GRANT_HOURS, scopes })}` : "";
  // A grant that the card has no room to state is not offered.
  const foot = head.length + always.length + LEAST_QUOTE_ROOM < CARD_LIMITS.description ? always : "";
  const room = CARD_LIMITS.description - head.length - foot.length - 1;
  return {
    title: fitted(CARD_LIMITS.title, (valueRoom) => sentence(effect, valueRoom)),
    description: `${head}\n${quoteAround(...callText(call, effect), room)}${foot}`,
    severity: SEVERITY[decision.risk],
    allowedDecisions: foot ? ["allow-once", "allow-always", "deny"] : ["allow-once", "deny"],
  };
}

/** What the model is told in place of a blocked call's result. */
export function blockMessage({ reason }: Decision, policy: Policy, language: Language): string {
  return say(WORDS.blocked, language, {
    rule: reason.code,
    reason: sayReason(quoted(reason, VALUE_ROOM), policy, language),
  });
}

function decidingEffects({ findings, trace }: Decision): Effect[] {
  const deciding = findings
    .filter(({ standing }) => standing === "decided")
    .flatMap(({ effect }) => trace.effects[effect] ?? []);
  return [...Map.groupBy(deciding, ({ op, target }) => `${op} ${target}`).values()].flatMap((same) => same.slice(0, 1));
}

/** The command, or else the whole call, with the range in which the effect stands. */
function callText({ tool, params }: Call, { span }: Effect): [text: string, start: number, end: number] {
  if (typeof params.command === "string") {
    return span?.param === "command" ? [params.command, span.start, span.end] : [params.command, 0, 0];
  }
  const text = `${tool} ${inspect(params, { depth: 4, breakLength: Number.POSITIVE_INFINITY, compact: true, maxStringLength: ARGUMENT_ROOM })}`;
  return [text, 0, 0];
}

function quoted({ code, args }: Reason, room: number): Reason {
  return { code, args: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, quote(value, room)])) };
}

/** Gives the values in a sentence less room until it fits. Only a pack's own long wording is ever cut. */
function fitted(room: number, sentence: (valueRoom: number) => string): string {
  for (let valueRoom = VALUE_ROOM; ; valueRoom -= 8) {
    const text = sentence(valueRoom);
    if (text.length <= room) return text;
    if (valueRoom <= 16) return shorten(text.replace(/`[^`]*`/g, "…"), room);
  }
}
