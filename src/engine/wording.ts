import type { Reason } from "#model/decision.ts";
import { type Language, type Phrase, say } from "#model/language.ts";
import type { Effect } from "#model/trace.ts";
import { compiled, type Policy } from "./policy.ts";

interface Wording {
  reason?: Phrase;
  rationale?: Phrase | undefined;
}

const wordings = compiled(({ knowledge }) => {
  const { rules, relations, chains, exceptions, messages } = knowledge;
  return new Map<string, Wording>([
    ...Object.entries(messages).map(([code, reason]) => [code, { reason }] as const),
    ...[...rules, ...relations, ...chains, ...exceptions].map((entry) => [entry.id, entry] as const),
  ]);
});

export function sayReason({ code, args }: Reason, policy: Policy, language: Language): string {
  return say(wordings(policy).get(code)?.reason ?? code, language, args);
}

export function sayRationale(id: string, policy: Policy, language: Language): string {
  return say(wordings(policy).get(id)?.rationale ?? "", language);
}

export function sayEffect({ op, target }: Pick<Effect, "op" | "target">, policy: Policy, language: Language): string {
  return say(policy.knowledge.operations[op]?.says ?? `${op} {target}`, language, { target });
}
