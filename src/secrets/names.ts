import { RecentMap } from "#model/recent-map.ts";
import { STRENGTH, type Strength } from "./strength.ts";

/** Whatever stands beside these is a credential. */
const CREDENTIAL =
  /(?:pass(?:word|wd|phrase|code)|(?:^| )(?:pass|pw|psk|pin|otp|cvv)|. pwd|secret|(?:api|access|secret|private|master|signing|encryption) ?key|(?:access|auth|api|gateway|bot|refresh|bearer|hook) ?token)(?: \d+)?$/;
/** These often name a credential, and often something else. */
const TELLING =
  /pass(?:word|wd|phrase)|(?:^| )(?:pwd|secrets?|credentials?|auth|authorization|bearer)(?: |$)|token(?: |$)|(?:api|access|secret|private|app|auth|license|client|account|service|subscription) ?keys?(?: |$)/;
const LOOSE = /(?:^| )(?:cookie|basic)$|. (?:key|salt)$|^[?&](?:key|sig|signature)$/;
/** Says something about a credential, or is an id that only sounds like one. */
const HARMLESS_END =
  / (?:file|path|dir|url|uri|endpoint|id|ids|name|type|kind|mode|count|length|size|limit|env|ref|header|field|label|prefix|address|mint|account|user|username|at|time|provider|method|profile)$/;
const HARMLESS_WORD =
  /(?:^| )(?:page|next|continuation|cursor|sync|public|pub|publishable|idempotency|cache|primary|foreign|partition|sort|host|object|session(?= key))(?: (?:page )?(?:token|key))/;
const DESCRIPTIVE =
  /(?:^| )(?:host|hostname|region|bucket|model|version|database|db|project|email|commit|sha|image|slug|queue|topic|table|title|zone|timezone|tz|cluster|namespace|branch|tag|domain|login|arn)$/;

const known = new RecentMap<string, Strength | undefined>(2000);

/** How strong a value must be to count as a secret beside this name. Nothing when the name tells nothing. */
export function strengthNeededBy(name: string): Strength | undefined {
  if (known.has(name)) return known.get(name);
  const needed = weigh(wordsOf(name));
  if (name.length <= 100) known.set(name, needed);
  return needed;
}

/** Even in a credential file, the value of such a name is no secret. */
export function isDescriptive(name: string): boolean {
  const words = wordsOf(name);
  return HARMLESS_END.test(` ${words}`) || HARMLESS_WORD.test(words) || DESCRIPTIVE.test(words);
}

function weigh(words: string): Strength | undefined {
  if (HARMLESS_END.test(words) || HARMLESS_WORD.test(words)) return undefined;
  if (CREDENTIAL.test(words) || /(?:密码|密碼|口令)$/.test(words)) return STRENGTH.word;
  if (TELLING.test(words) || /(?:密钥|秘钥|密鑰|令牌)$/.test(words)) return STRENGTH.password;
  return LOOSE.test(words) ? STRENGTH.random : undefined;
}

/** The words of the last part of a dotted name, leaving out a list's index. */
function wordsOf(name: string): string {
  const parts = name.slice(-100).split(".");
  return (parts.findLast((part) => !/^\d*$/.test(part)) ?? "")
    .replace(/([a-z\d])([A-Z])|([A-Za-z])(\d+$)/g, "$1$3 $2$4")
    .replace(/[_ -]+/g, " ")
    .trim()
    .toLowerCase();
}
