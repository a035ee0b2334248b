import { hash } from "node:crypto";
import { isUnresolved } from "#engine/facts.ts";
import { literal } from "#engine/pattern.ts";
import { isOrdinaryAsk } from "#engine/pmkb/lifts.ts";
import type { Policy } from "#engine/policy.ts";
import type { Action } from "#model/action.ts";
import type { Call } from "#model/call.ts";
import type { Finding } from "#model/decision.ts";
import type { Language } from "#model/language.ts";
import { type Condition, listOf } from "#model/policy/condition.ts";
import type { Pack } from "#model/policy/pack.ts";
import type { Bodies } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";
import { packText } from "./pack-text.ts";

/** Past this many, a list of exceptions is no longer something that a person checks. */
const MOST_ENTRIES = 20;
const LONGEST_TARGET = 2000;

/** Operations whose target does not say what the call does. */
const UNREAD = new Set(["unknown.syntax", "unknown.code", "unknown.limit", "code.run"]);

const WHY_NOT = {
  protection: {
    en: "This is self-protection, which no pack can switch off. If it should be done, do it yourself.",
    zh: "这是自我保护，任何策略包都无法关闭。如确有必要，请你亲自操作。",
  },
  chain: {
    en: "Earlier steps made this call unsafe, and no exception lifts a chain. If you know its destination, name it in your request or under “trusted” in a pack.",
    zh: "是先前的步骤使这次调用变得不安全，而例外无法解除行为链。如果你了解其目的地，请在请求中写明，或将其列入策略包的“trusted”。",
  },
  fault: {
    en: "No rule of the policy stopped this call, so no pack entry can allow it. The reason above names the cause.",
    zh: "拦下这次调用的不是策略中的规则，因此任何策略包条目都无法放行。原因见上文。",
  },
  combination: {
    en: "The call does things that are blocked in combination, and no pack can lift that. If it should be done, do it yourself.",
    zh: "这次调用中的多个操作组合在一起会被拦截，任何策略包都无法解除。如确有必要，请你亲自操作。",
  },
  unread: {
    en: "The guard could not tell what this call acts on, so an entry for it would allow every call that hides its target. Have the agent spell it out.",
    zh: "防护无法确定这次调用的作用对象，为它添加条目会放行所有隐藏目标的调用。请让智能体把目标明确写出。",
  },
  sprawling: {
    en: "The call has too many targets, or too long a one, to name one by one. Write an exception with a pattern that covers them.",
    zh: "这次调用的目标太多或太长，无法逐一列出。请编写一条用通配模式涵盖它们的例外。",
  },
} satisfies Record<string, Record<Language, string>>;

type Obstacle = keyof typeof WHY_NOT;

/** "If this was wrong": the narrowest pack that would allow the call, or why none can. Nothing for an allowed call. */
export function remedyFor(body: Bodies["decision"], policy: Policy): Action["remedy"] {
  const entries = entriesAllowing(body, policy);
  if (typeof entries === "string") return { impossible: WHY_NOT[entries] };
  return entries && { pack: packText(entries) };
}

/** One entry for each effect that was stopped: for this operation, target, program, agent and person alone. */
export function entriesAllowing({ call, decision }: Bodies["decision"], policy: Policy): Pack | Obstacle | undefined {
  if ((decision.would ?? decision.action) === "allow") return undefined;
  const stops = Map.groupBy(standingInTheWay(decision.findings, policy), (finding) => finding.effect);
  const obstacles = [...stops.values()]
    .flat()
    .map((finding) => obstacleIn(finding, decision.trace.effects[finding.effect]));
  const obstacle = (Object.keys(WHY_NOT) as Obstacle[]).find((candidate) => obstacles.includes(candidate));
  if (obstacle || stops.size === 0) return obstacle ?? "fault";

  const pack: Required<Pick<Pack, "rules" | "exceptions">> = { rules: [], exceptions: [] };
  const ids = new Set<string>();
  for (const [index, findings] of stops) {
    const effect = decision.trace.effects[index] as Effect;
    const when = conditionFor(effect, call);
    const [asks, blocks] = ["ask", "block"].map((verdict) => [
      ...new Set(findings.filter((finding) => finding.verdict === verdict).map(({ id }) => id)),
    ]);
    const id = idFor(effect, [when, asks, blocks]);
    if (ids.has(id)) continue;
    ids.add(id);
    if (asks?.length) pack.exceptions.push({ id, lifts: asks, when });
    if (blocks?.length) {
      pack.rules.push({
        id: `${id}-unblocked`,
        replaces: blocks,
        when,
        effect: "allow",
        risk: "low",
        reason: "Your pack allows {op} on {target}.",
      });
    }
  }
  if (ids.size > MOST_ENTRIES) return "sprawling";
  return Object.fromEntries(Object.entries(pack).filter(([, entries]) => entries.length > 0));
}

/** Those that decided, and the asks that would decide once a block was out of the way. */
function standingInTheWay(findings: Finding[], { knowledge }: Policy): Finding[] {
  const isBlocked = findings.some(({ standing, verdict }) => standing === "decided" && verdict === "block");
  const isReplaced = ({ id, effect, kind }: Finding): boolean =>
    kind === "rule" &&
    knowledge.rules.some(
      (rule) =>
        listOf(rule.replaces).includes(id) &&
        findings.some((other) => other.id === rule.id && other.effect === effect && other.standing !== "unevaluated"),
    );
  return findings.filter(
    (finding) =>
      finding.verdict !== "allow" &&
      (finding.standing === "decided" || (isBlocked && finding.standing === "outranked" && !isReplaced(finding))),
  );
}

function obstacleIn(finding: Finding, effect: Effect | undefined): Obstacle | undefined {
  const { kind } = finding;
  if (kind === "protection" || kind === "chain") return kind;
  if (!isOrdinaryAsk(finding) && kind !== "rule") return kind === "relation" ? "combination" : "fault";
  if (!effect || isUnresolved(effect) || UNREAD.has(effect.op)) return "unread";
  return effect.target.length > LONGEST_TARGET ? "sprawling" : undefined;
}

function conditionFor({ op, target, program, where }: Effect, { agent, principal }: Call): Condition {
  return {
    op,
    target: literal(target),
    ...(program && program !== target && { program: literal(program) }),
    ...(where && { where }),
    agent: literal(agent),
    person: literal(principal.id),
    ...(!principal.attended && { principal: principal.kind }),
  };
}

/** Readable, and the same for the same entry only. */
export function idFor({ op, target }: Pick<Effect, "op" | "target">, entry: unknown): string {
  const words =
    `${op.startsWith("unknown.") ? "" : op} ${target.split("/").findLast((part) => /\w/.test(part)) ?? ""}`
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return ["allow", words.join("-").slice(0, 40), hash("sha256", JSON.stringify(entry)).slice(0, 6)]
    .join("-")
    .replace(/-+/g, "-");
}
