import { LimitReached } from "#engine/semantics/analysis.ts";
import { anyName } from "#engine/semantics/value.ts";
import { LIMITS } from "#model/limits.ts";

const LONGEST_RANGE = 26;

function rangeOf(body: string): string[] | undefined {
  const [, first = "", last = ""] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?\d+)?$/i.exec(body) ?? [];
  if (!first) return undefined;
  const letters = Number.isNaN(Number(first));
  const [from = 0, to = 0] = [first, last].map((end) => (letters ? end.charCodeAt(0) : Number(end)));
  const length = Math.abs(to - from) + 1;
  // Every number of a long range has the same effects.
  if (!(length <= LONGEST_RANGE)) return [anyName("number")];
  const items = Array.from({ length }, (_, index) => from + Math.sign(to - from) * index);
  return items.map((item) => (letters ? String.fromCharCode(item) : String(item)));
}

/** The source texts that one brace expression, such as `{a,b{1..3}}`, stands for; one level deep. */
export function expandBraces(text: string): string[] | undefined {
  const body = text.slice(1, -1);
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of body.matchAll(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"|[{(,)}]/gs)) {
    if (token === "{" || token === "(") depth++;
    else if (token === "}" || token === ")") depth--;
    else if (token === "," && depth === 0) {
      if (items.push(body.slice(start, index)) > LIMITS.effects) throw new LimitReached("expansions");
      start = index + 1;
    }
  }
  return items.length > 0 ? [...items, body.slice(start)] : rangeOf(body);
}
