import { isDescriptive, strengthNeededBy } from "./names.ts";
import { matches, type Span, spanAt } from "./span.ts";
import { STRENGTH, strengthOf } from "./strength.ts";

/** `name = value` to the end of its line, after a line number, a file's name or `export`. */
const SETTING =
  /^(?:[ \t]{0,8}\d{1,6}[\t:|→] ?|[\w./-]{1,200}:(?=\w{1,64}=))?[ \t]{0,40}(?:export |- )?["']?([\w.-]{1,100})["']?[ \t]{0,40}[=:][ \t]{0,40}(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s"']{1,4096}))(?=,?[ \t]{0,40}(?:#|\r?$))/dgm;
/** The password of a `.pgpass` line, a `.netrc` entry, or a file that holds nothing else. */
const UNNAMED = /^[^\s:]{1,200}:(?:\d+|\*):[^\s:]{1,200}:[^\s:]{1,200}:(\S{1,256})|\bpassword[ \t]+(\S{1,256})/gm;
const WORD = /(?<!\\)[\w+/.~-]{12,}={0,2}/g;
const NAME_BEFORE = /([\w.-]+)\\?["']?[ \t]*[=:][ \t]*\\?["']?$/;
const PUBLIC_BEFORE = /(?:ssh-\w+|ecdsa-[\w-]+) $/;

/** In a credential file, whatever is not plainly something else is a secret. */
export function findInCredentialFile(text: string, spans: Span[]): void {
  for (const match of matches(SETTING, text)) {
    const group = match.findLastIndex((value) => value !== undefined);
    const [name = "", value = ""] = [match[1], match[group]];
    const needed = strengthNeededBy(name) === undefined ? STRENGTH.random : STRENGTH.word;
    const strength = strengthOf(value);
    const odd = strength === STRENGTH.password && /\d/.test(value) && /[A-Z].*[a-z]|[a-z].*[A-Z]/.test(value);
    if ((strength >= needed || odd) && !isDescriptive(name))
      spans.push(spanAt(match.indices?.[group]?.[0] ?? 0, value));
  }
  for (const match of matches(UNNAMED, text)) {
    const value = match[1] ?? match[2] ?? "";
    if (strengthOf(value) > STRENGTH.none) spans.push(spanAt(match.index + match[0].length - value.length, value));
  }
  for (const { 0: word, index } of matches(WORD, text)) {
    if (strengthOf(word) < STRENGTH.random || text[index + word.length]?.match(/\w/)) continue;
    const before = text.slice(Math.max(0, index - 48), index);
    const name = NAME_BEFORE.exec(before)?.[1];
    if (!PUBLIC_BEFORE.test(before) && !(name && isDescriptive(name))) spans.push(spanAt(index, word));
  }
  const whole = text.trim();
  const alone = whole.length <= 256 && !/[\s=:]/.test(whole) && strengthOf(whole) >= STRENGTH.password;
  if (alone) spans.push(spanAt(text.indexOf(whole), whole));
}
