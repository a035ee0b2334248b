import { isDescriptive, strengthNeededBy } from "./names.ts";
import { matches, type Span, spanAt } from "./span.ts";
import { isDotted, STRENGTH, strengthOf } from "./strength.ts";

/** `name = value` to the end of its line, after a line number, a file's name or `export`. */
const SETTING =
  /^(?:[ \t]{0,8}\d{1,6}[\t:|→] ?|[\w./-]{1,200}:(?=\w{1,64}=))?[ \t]{0,40}(?:export |- )?["']?([\w.-]{1,100})["']?[ \t]{0,40}[=:][ \t]{0,40}(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s"']{1,4096}(?: [^\s"'#=]{1,64}){0,8}))(?=,?[ \t]{0,40}(?:#|\r?$))/dgm;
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
    if (isSecretSetting(name, value)) spans.push(spanAt(match.indices?.[group]?.[0] ?? 0, value));
  }
  for (const match of matches(UNNAMED, text)) {
    const value = match[1] ?? match[2] ?? "";
    if (strengthOf(value) > STRENGTH.none) spans.push(spanAt(match.index + match[0].length - value.length, value));
  }
  for (const { 0: word, index } of matches(WORD, text)) {
    const before = text.slice(Math.max(0, index - 48), index);
    const name = NAME_BEFORE.exec(before)?.[1];
    if (PUBLIC_BEFORE.test(before) || (name && isDescriptive(name))) continue;
    // A webhook's address has its secret in one part of the path.
    const parts = word.startsWith("//") ? matches(/[^/]{12,}/g, word) : [{ 0: word, index: 0 }];
    for (const { 0: part, index: offset } of parts) {
      const goesOn = /\w/.test(text[index + offset + part.length] ?? "");
      if (!goesOn && strengthOf(part) === STRENGTH.random) spans.push(spanAt(index + offset, part));
    }
  }
  const whole = text.trim();
  const alone = whole.length <= 256 && !/[\s=:]/.test(whole) && strengthOf(whole) >= STRENGTH.password;
  if (alone) spans.push(spanAt(text.indexOf(whole), whole));
}

function isSecretSetting(name: string, value: string): boolean {
  if (isDescriptive(name)) return false;
  const strength = strengthOf(value);
  const needed = strengthNeededBy(name);
  if (needed === STRENGTH.word && value.length < 32 && isDotted(value) && !/^(?:process|os|env)\./.test(value))
    return true;
  if (needed !== undefined) return strength > STRENGTH.none;
  // Fields between colons make an id, or a line of `.pgpass`.
  if (/:.*:/.test(value)) return false;
  return strength >= STRENGTH.password && (value.length >= 12 || /[A-Z].*[a-z]|[a-z].*[A-Z]/.test(value));
}
