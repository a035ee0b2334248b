import { strengthNeededBy } from "./names.ts";
import { matchAt, matches, type Span, spanAt } from "./span.ts";
import { isExample, STRENGTH, type Strength, strengthOf } from "./strength.ts";

const LONGEST_ARGUMENT = 16_000;
const HINT =
  /pass|pw|psk|pin|otp|cvv|secret|token|key|credential|auth|bearer|basic|cookie|sig|salt|密[码碼钥鑰]|秘钥|口令|令牌/gi;
const NAME_END = /[\w-]{0,64}/y;
const QUALIFIER = /(?:api|access|secret|private|license) $/i;

/** `=` or `:` after a name that may be quoted, an XML tag's end, or a `value` that follows a `name`. */
const ASSIGNS =
  /(?:\\?["'`]|\*\*)?\]?(?:: \w{1,12} = |[ \t]{0,40}(?:=>|:=|[=:：])(?![=:])(?:\*\*(?= ))?[ \t]{0,40}|>|,?\s{1,40}"?value"?: ?)/y;
const SAYS =
  /(?: (?:for|of|on) [\w@. -]{1,40}?)? (?:is(?: now)?|was|(?:set |changed )?to|will be|should be):? +| ?(?:(?:就|还)?是|(?:修?改|设置?|更新|重置|换)?[为為成])[:：]? ?/y;
const SCHEME = /(?:Bearer|Basic|Token|Bot) +/iy;
const QUOTED = /(\\?["'`])([^\n]{0,512}?)\1|[“‘「]([^\n”’」]{1,512})[”’」]/y;
/** It goes on past an operator only into what looks like neither a command nor another setting. */
const BARE =
  /[!#-%*+\--:=?-[\]-_a-{}~]{1,4096}(?:[&;|](?=[a-z]{0,20}[\dA-Z])[\w!#%*+@^-]{1,64}(?![\w=/!#%*+@^-]|\.\S)){0,4}/y;
const COOKIE = /[ \t]?[\w.-]{1,64}=([\w%+/.=-]{1,4096});?/y;
const STATE_WORD =
  /^(?:[a-z]+(?:ed|ing|ble|ect|ong|ure|ent|ive|tion)|weak|bad|good|fine|safe|short|(?:in)?valid|not|too|gone|lost|set)$/;

/** Values that stand beside a telling name: in JSON, YAML, settings, headers, queries, flags and sentences. */
export function findNamed(text: string, spans: Span[]): void {
  let done = 0;
  for (const { 0: hint, index } of matches(HINT, text)) {
    if (index < done || text[index - 1] === "‹") continue;
    const chinese = hint.charCodeAt(0) > 127;
    done = index + hint.length;
    if (!chinese) done += matchAt(NAME_END, text, done)?.[0].length ?? 0;
    const lead = chinese ? "" : nameBefore(text, index);
    const name = lead + text.slice(index, done);
    const inQuery = lead === "" && (text[index - 1] === "?" || text[index - 1] === "&");
    const needed = strengthNeededBy(name) ?? (inQuery ? strengthNeededBy(`?${name}`) : undefined);
    if (needed === undefined) continue;
    const found = valueAfter(text, { name, start: index - lead.length, end: done, needed });
    spans.push(...found);
    done = found.at(-1)?.end ?? done;
  }
}

/** An argument whose own name tells that it is a secret. */
export function findInArgument(text: string, name: string, spans: Span[]): void {
  const needed = strengthNeededBy(name);
  if (needed === undefined || text.length > LONGEST_ARGUMENT || text.includes("\n")) return;
  if (/cookie$/i.test(name)) spans.push(...cookies(text, 0));
  const start = matchAt(SCHEME, text, 0)?.[0].length ?? 0;
  const value = text.slice(start);
  if (spans.length === 0 && strengthOf(value) >= needed && !isExample(value)) spans.push(spanAt(start, value));
}

/** The start of the name that goes on at `index`. */
function nameBefore(text: string, index: number): string {
  let start = index;
  while (start > index - 48 && /[\w-]/.test(text[start - 1] ?? "")) start--;
  if (text[start - 1] === "\\" && start < index) start++;
  return (QUALIFIER.exec(text.slice(Math.max(0, start - 8), start))?.[0] ?? "") + text.slice(start, index);
}

interface Name {
  name: string;
  start: number;
  end: number;
  needed: Strength;
}

function valueAfter(text: string, place: Name): Span[] {
  const { name, end } = place;
  const assigns = matchAt(ASSIGNS, text, end)?.[0];
  if (assigns === ">" && text[place.start - 1] !== "<") return [];
  const link = assigns ?? matchAt(SAYS, text, end)?.[0] ?? matchAt(/[ \t]{0,8}/y, text, end)?.[0] ?? "";
  const adjacent = assigns === undefined && link.trim() === "";
  if (link === "" && name.charCodeAt(0) < 128) return [];
  if (assigns && /cookie$/i.test(name)) return cookies(text, end + link.length);

  const { span, quoted } = valueAt(text, end + link.length);
  if (!span || isExample(span.value)) return [];
  const strength = strengthOf(span.value);
  // A long word under a setting's name, or in quotes, is no part of a sentence.
  const isSetting = assigns && /^[A-Za-z\d]{10,}$/.test(span.value) && (quoted || name === name.toUpperCase());
  const needed = isSetting && place.needed === STRENGTH.password ? STRENGTH.word : place.needed;
  if (strength < needed || (!quoted && isCode(text, span, strength))) return [];
  if (adjacent && !name.startsWith("-")) {
    // Only a space lies between, as in `grep token notes`, so the value must speak for itself.
    const sure = /pass|pw|bearer|[^ -~]/i.test(name) ? STRENGTH.password : STRENGTH.random;
    const fits = quoted && place.needed === STRENGTH.word && /^password$/i.test(name) && !/\s/.test(span.value);
    return (strength >= sure || fits) && !/^cookie$/i.test(name) ? [span] : [];
  }
  if (strength > STRENGTH.word) return [span];
  if (quoted) return /^\s|\s$|\s.*[^\p{L}\d ]|[^\p{L}\d ].*\s/u.test(span.value) ? [] : [span];
  return isWordMeant(text, place, link, span) ? [span] : [];
}

function valueAt(text: string, index: number): { span?: Span; quoted: boolean } {
  const quoted = matchAt(QUOTED, text, index);
  const inner = quoted?.[2] ?? quoted?.[3];
  const opening = quoted ? (quoted[1]?.length ?? 1) : 0;
  const scheme = matchAt(SCHEME, text, index + opening)?.[0].length ?? 0;
  const start = index + opening + scheme;
  // Backticks make code in prose, and a command in a shell: a word in them stays.
  if (inner !== undefined) return { span: spanAt(start, inner.slice(scheme)), quoted: quoted?.[1] !== "`" };
  const bare = matchAt(BARE, text, start)?.[0] ?? "";
  const closers = /[[{]/.test(bare) ? /[.:?]{1,3}$/ : /[.:?\]}]{1,8}$/;
  return { span: spanAt(start, bare.replace(closers, "")), quoted: false };
}

/** A call, an index or an identifier. */
function isCode(text: string, { value, end }: Span, strength: Strength): boolean {
  if (/^[A-Za-z_][\w.]*\[/.test(value) || (text[end] === "(" && /^[\w.$]+$/.test(value))) return true;
  const identifier = /^[a-z]+\d{0,3}(?:_[a-z]+\d{0,3}|[A-Z][a-z]+\d{0,3})+$|^(?:self|this)\./.test(value);
  return strength < STRENGTH.random && identifier && /^(?:[,)]|;(?:\n|$))/.test(text.slice(end, end + 2));
}

/** An unquoted plain word is a password only where neither code nor a sentence would have one. */
function isWordMeant(text: string, { name, start }: Name, link: string, { value, end }: Span): boolean {
  if (/\s/.test(value) || (name === "pass" ? /^\d+$/ : /^\d{1,3}$/).test(value)) return false;
  const after = text.slice(end, end + 2);
  if (name.startsWith("-") || link === ">" || /[^ -~]/.test(name)) return !STATE_WORD.test(value);
  if (link === "=") return !/^[,)]/.test(after) && (!value.includes("_") || name === name.toUpperCase());
  const endsHere = /^(?:$|\r?\n|["']|[.,!](?:\s|$))/.test(after) && !STATE_WORD.test(value) && !value.includes("_");
  if (/\d/.test(value)) return !link.includes("=") || /^\d+$/.test(value);
  if (link.includes("=")) return false;
  if (link.trim() === ":") return endsHere && after[0] !== ",";
  const owned = /\b(?:my|our) (?:\w+ ){0,2}$/i.test(text.slice(Math.max(0, start - 40), start));
  return endsHere && (owned || / is /.test(link)) && !/ to /.test(link);
}

function cookies(text: string, index: number): Span[] {
  const spans: Span[] = [];
  let position = index + (matchAt(/\\?["']|/y, text, index)?.[0].length ?? 0);
  for (let pair = matchAt(COOKIE, text, position); pair; pair = matchAt(COOKIE, text, position)) {
    const [whole, value = ""] = pair;
    if (strengthOf(value) === STRENGTH.random) spans.push(spanAt(position + whole.indexOf("=") + 1, value));
    position += whole.length;
    if (spans.length >= 64 || position > index + 8192) break;
  }
  return spans;
}
