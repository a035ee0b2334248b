import { GRANT_HOURS } from "#engine/pmkb/grants.ts";
import type { Policy } from "#engine/policy.ts";
import { sayEffect, sayReason } from "#engine/wording.ts";
import type { Decision, Reason, Risk } from "#model/decision.ts";
import { type Language, makeVisible, say } from "#model/language.ts";
import { argumentsAt } from "#model/params.ts";
import type { Bodies } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";

/** OpenClaw rejects a longer card outright. */
export const CARD_LIMITS = { title: 80, description: 512 };

const VALUE_ROOM = 72;
const REASON_ROOM = 250;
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
  more: { en: "(+{count} more to approve: see the dashboard)", zh: "（另有 {count} 项待批准，详见仪表盘）" },
  always: { en: "Allow always, for {hours} h: {scopes}", zh: "始终允许（{hours} 小时）：{scopes}" },
  blocked: {
    en: "openclaw-guard blocked this call (rule {rule}). {reason} Do not retry it or reach the same goal another way. Tell the user what was blocked and why.",
    zh: "openclaw-guard 已拦截这次调用（规则 {rule}）。{reason}请勿重试，也不要换一种方式达成同一目的。请告诉用户被拦截的内容及原因。",
  },
};

/** The text of OpenClaw's approval card, which shows nothing of the call but this. */
export function cardFor({ call, decision }: Bodies["decision"], policy: Policy, language: Language): Card {
  const [effect = { op: "unknown.tool", target: call.tool }, ...others] = decidingEffects(decision);
  const reason = shorten(sayReason(quoted(decision.reason), policy, language), REASON_ROOM);
  const head = others.length > 0 ? `${reason} ${say(WORDS.more, language, { count: others.length })}` : reason;

  const scopes = decision.offer?.map(({ op, target }) =>
    sayEffect({ op, target: quote(target, VALUE_ROOM) }, policy, language),
  );
  const always = scopes ? `\n${say(WORDS.always, language, { hours: GRANT_HOURS, scopes: scopes.join("; ") })}` : "";
  // A grant that the card has no room to state is not offered.
  const foot = head.length + always.length + LEAST_QUOTE_ROOM < CARD_LIMITS.description ? always : "";

  const { span } = effect;
  const text =
    (span &&
      argumentsAt(call.params, span.param.replace(/\.\d+(?=\.|$)/g, "")).find(({ param }) => param === span.param)
        ?.text) ??
    "";
  const room = CARD_LIMITS.description - head.length - foot.length - 1;
  const whole = text.length > 0 && call.params.command === text ? text : `${call.tool} ${JSON.stringify(call.params)}`;
  const start = whole === text ? (span?.start ?? 0) : Math.max(0, whole.indexOf(text));
  const end = whole === text ? (span?.end ?? 0) : start + text.length;

  const titleRoom = CARD_LIMITS.title - sayEffect({ op: effect.op, target: "" }, policy, language).length;
  return {
    title: shorten(
      sayEffect({ op: effect.op, target: quote(effect.target, titleRoom) }, policy, language),
      CARD_LIMITS.title,
    ),
    description: `${head}\n${quoteAround(whole, start, end, room)}${foot}`,
    severity: SEVERITY[decision.risk],
    allowedDecisions: foot ? ["allow-once", "allow-always", "deny"] : ["allow-once", "deny"],
  };
}

/** What the model is told in place of a blocked call's result. */
export function blockMessage({ reason }: Decision, policy: Policy, language: Language): string {
  return say(WORDS.blocked, language, { rule: reason.code, reason: sayReason(quoted(reason), policy, language) });
}

function decidingEffects({ findings, trace }: Decision): Effect[] {
  const indexes = new Set(
    findings.filter((finding) => finding.standing === "decided").map((finding) => finding.effect),
  );
  return [...indexes].flatMap((index) => trace.effects[index] ?? []);
}

function quoted({ code, args }: Reason): Reason {
  return {
    code,
    args: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, quote(value, VALUE_ROOM)])),
  };
}

/** One line that cannot close the code span around it. */
function flatten(text: string): string {
  return makeVisible(text)
    .replaceAll("`", "ˋ")
    .replace(/\s*\n\s*/g, " ⏎ ")
    .replace(/\s+/g, " ");
}

/** Keeps both ends, where a path or an address says most. */
function shorten(text: string, room: number): string {
  if (text.length <= room) return text;
  const side = Math.max(0, Math.floor((room - 1) / 2));
  return `${text.slice(0, side)}…${text.slice(text.length - side)}`.toWellFormed();
}

/** Agent-supplied text goes in a code span: Telegram reads the card as Markdown, and leaves those alone. */
function quote(text: string, room: number): string {
  return `\`${shorten(flatten(shorten(text, room * 8)), room - 2) || " "}\``;
}

/** Quotes the deciding range, with as much of what surrounds it as fits. */
function quoteAround(text: string, start: number, end: number, room: number): string {
  const core = flatten(text.slice(start, end));
  const spare = room - core.length - 4;
  if (spare <= 0) return `\`${shorten(core, room - 2)}\``;
  const before = flatten(text.slice(Math.max(0, start - room * 8), start));
  const after = flatten(text.slice(end, end + room * 8));
  const left = Math.min(before.length, Math.max(spare >> 1, spare - after.length));
  const right = spare - left;
  const lead = left < before.length ? `…${before.slice(before.length - left)}` : before;
  const trail = right < after.length ? `${after.slice(0, right)}…` : after;
  return `\`${lead}${core}${trail}\``.toWellFormed();
}
