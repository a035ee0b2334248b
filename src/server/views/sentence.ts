import type { Policy } from "#engine/policy.ts";
import { sayEffect, sayReason } from "#engine/wording.ts";
import type { Place } from "#model/call.ts";
import type { Reason } from "#model/decision.ts";
import { type Language, say } from "#model/language.ts";
import { mapStrings } from "#model/params.ts";
import type { Bodies } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";

const ROOM = 200;

const WORDS = {
  run: { en: "Run {subject}", zh: "运行 {subject}" },
  call: { en: "Call {subject}", zh: "调用 {subject}" },
  more: { en: "{sentence} and {count} more", zh: "{sentence}，另有 {count} 项" },
};

export function inEachLanguage(word: (language: Language) => string): Record<Language, string> {
  return { en: word("en"), zh: word("zh") };
}

/** What a row says of a call: its subject, and the call as a short sentence. */
export function describeCall(
  { call, decision }: Bodies["decision"],
  policy: Policy,
): { subject: string; sentence: Record<Language, string> } {
  const { effects } = decision.trace;
  const objection = decision.findings.find(({ standing, verdict }) => standing === "decided" && verdict !== "allow");
  const effect =
    (objection && effects[objection.effect]) ??
    effects.find(({ op }) => op === decision.semantics.intent) ??
    effects[0];
  const command = typeof call.params.command === "string" ? call.params.command : undefined;
  const subject = cut(command ?? (effect?.target || call.tool));

  // One effect speaks for a command only if it is all that the command does, or the part that was stopped.
  const kind = effect && policy.knowledge.operations[effect.op]?.kind;
  const isPlain = kind !== "execute" && kind !== "unknown" && (objection || effects.length === 1);
  if (!effect || (command !== undefined && !isPlain)) {
    const words = command === undefined ? WORDS.call : WORDS.run;
    return { subject, sentence: inEachLanguage((language) => say(words, language, { subject: oneLine(subject) })) };
  }
  const count = effects.filter(({ op }) => op === effect.op).length - 1;
  const sentence = sentenceOf(effect, call.place, policy);
  return {
    subject,
    sentence:
      count === 0
        ? sentence
        : inEachLanguage((language) => say(WORDS.more, language, { sentence: sentence[language], count })),
  };
}

export function sentenceOf({ op, target }: Effect, place: Place, policy: Policy): Record<Language, string> {
  const effect = { op, target: oneLine(cut(asPeopleSayIt(target, place))) };
  return inEachLanguage((language) => sayEffect(effect, policy, language));
}

/** A reason with its paths as short as in a row's sentence. */
export function reasonOf({ code, args }: Reason, place: Place, policy: Policy): Record<Language, string> {
  const reason = { code, args: mapStrings(args, (text) => asPeopleSayIt(text, place)) };
  return inEachLanguage((language) => sayReason(reason, policy, language));
}

export function asPeopleSayIt(target: string, { workspace, home }: Place): string {
  if (target.startsWith(`${workspace}/`)) return target.slice(workspace.length + 1);
  return target.startsWith(`${home}/`) ? `~${target.slice(home.length)}` : target;
}

function cut(text: string): string {
  return text.length > ROOM ? `${text.slice(0, ROOM - 1).replace(/\p{Surrogate}$/u, "")}…` : text;
}

function oneLine(text: string): string {
  return text.trim().replace(/\s*\n\s*/g, " ⏎ ");
}
