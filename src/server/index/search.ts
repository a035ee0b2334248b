import { mapStrings } from "#model/params.ts";
import type { Bodies } from "#model/record.ts";

/** Characters of one action that a search can see. */
const SEARCHED_CHARACTERS = 100_000;

/** The distinct words of a text, as a search compares them. Upper case does not depend on a letter's neighbours. */
export function wordsOf(text: string): string[] {
  const folded = text.toWellFormed().normalize().toUpperCase();
  return [...new Set(folded.match(/[^\s\p{Cc}]+/gu))];
}

/** What a search looks through: the tool, the rules, the arguments, and the operations and their targets. */
export function textOf({ call, decision }: Bodies["decision"]): string {
  const parts = new Set([call.tool, ...decision.rule_ids]);
  mapStrings(call.params, (text) => {
    parts.add(text);
    return text;
  });
  for (const { op, target } of decision.trace.effects) parts.add(op).add(target);
  return wordsOf([...parts].join(" ").slice(0, SEARCHED_CHARACTERS)).join(" ");
}
