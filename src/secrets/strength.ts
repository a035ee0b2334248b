/**
 * How surely a value is a secret and nothing else. The weaker it is, the less it may be masked:
 * a `word` only beside its name, a `password` also where it stands alone, a `random` one anywhere.
 */
export const STRENGTH = { none: 0, word: 1, password: 2, random: 3 } as const;
export type Strength = (typeof STRENGTH)[keyof typeof STRENGTH];

const GENERIC =
  "my|your|our|the|a|an|new|old|current|some|test|sample|dummy|example|fake|insert|enter|put|paste|replace|change|me|" +
  "with|goes|here|value|string|str|db|api|app|user|admin|bot|client|access|auth|bearer|private|" +
  "pass|password|passwd|passphrase|pwd|pw|secret|token|key|credentials?";
const ONLY_GENERIC = new RegExp(`^(?:(?:${GENERIC})[ _.-]?){1,6}$`, "i");
const KEYWORD =
  /^(?:true|false|null|none|nil|undefined|yes|no|on|off|env|file|auto|default|empty|unset|required|optional|enabled|disabled|hidden|present|missing|include|omit|same-origin|number|boolean|bool|bytes|text|any|int|todo|tbd|n\/a)$/i;
const STAND_IN = /x{5}|X{5}|\*{3}|•|…|\.{3}|0{12}|^(?:<.*>|\[.*\]|\{.*\}|%\w+%|%s)$|‹secret:/;
const EXAMPLE = /(?:^|[^a-z])(?:example|placeholder|redacted|your|changeme|dummy)(?![a-z])/i;
const REFERENCE =
  /^(?:\$[({]|\$[A-Za-z_]+\d?$|\$[A-Z_]{2}|\$\d$|`|!\w+$|(?:env|file|op|vault|arn):|[A-Z]+(?:_[A-Z]+\d?)+$)/;
const PLACE =
  /^(?:-{1,2}[a-z]|-[A-Z]$|[~.]*[/\\]|[~.]+$|\.[a-z]|@[./~a-z]+$|[A-Za-z]:[/\\]|[a-z][\w+]*:\/\/|\d+(?:\.\d+){3}|0x[\da-fA-F]{40}$)/;
/** A host, an address, a file or a member in code. */
const DOTTED = /^[\w@+/-]+(?:\.[\w@-]+)*\.(?:[a-z_]{2,12}|[a-z]+[A-Z][a-z]+|[A-Z_]{3,}|[a-z]{2,3}\d)(?::\d+)?$/;
/** Programs, files and devices that a policy knows by name, and that could pass for a password. */
const SYSTEM_NAME =
  /^(?:id_[a-z]+\d*(?:_sk)?|(?:python|pypy|perl|ruby|php|node|pip|lua|sqlite|bzip|bunzip|base|sha|md|system|disk|rdisk|route|ec|s)[\d.]+(?:sum|api|cmd)?|(?:nvme|mmcblk|x?[sv]d[a-z])[\dnp]+|ip6tables|e2fsck|mke2fs|g?shadow|sudoers|authorized_keys2?|known_hosts|localhost)$/;
const BASE64 = /^[\w+/-]+={0,2}$/;

export function strengthOf(value: string): Strength {
  if (value.length < 3 || isStandIn(value)) return STRENGTH.none;
  const switches = countSwitches(value);
  // Random base64 may start with a slash or a dash, like a path or a flag.
  if (value.length >= 20 && switches >= Math.min(value.length, 200) / 4 && BASE64.test(value)) return STRENGTH.random;
  if (REFERENCE.test(value) || PLACE.test(value) || SYSTEM_NAME.test(value)) return STRENGTH.none;
  if (switches < 4 && EXAMPLE.test(value)) return STRENGTH.none;
  if (isDotted(value) || (switches < 4 && value.includes("/"))) return /\d/.test(value) ? STRENGTH.word : STRENGTH.none;
  if (/\s/.test(value)) return STRENGTH.word;
  if (value.length >= 12 && switches >= 4 && (/\d/.test(value) || switches >= value.length / 4)) return STRENGTH.random;
  const mixed = /[A-Za-z]/.test(value) && /[\d!#$%&*+?@^]/.test(value);
  const phrase = /^[A-Za-z\d]{20}|^(?:[a-z]+[-_.]){3}[a-z]/i.test(value);
  return (mixed && value.length >= (switches >= 2 ? 6 : 7)) || phrase ? STRENGTH.password : STRENGTH.word;
}

export function isDotted(value: string): boolean {
  return value.length <= 256 && DOTTED.test(value);
}

function isStandIn(value: string): boolean {
  return KEYWORD.test(value) || (value.length < 48 && ONLY_GENERIC.test(value)) || STAND_IN.test(value);
}

/** A token's shape filled with a stand-in, as documentation prints it. */
export function isExample(token: string): boolean {
  return STAND_IN.test(token) || /EXAMPLE(?:KEY)?$/.test(token) || (EXAMPLE.test(token) && countSwitches(token) < 4);
}

/** Changes between lower case, upper case and digits, other than after a word's capital. Words have few. */
function countSwitches(value: string): number {
  let switches = 0;
  let before = "";
  for (let index = 0; index < Math.min(value.length, 200); index++) {
    const code = value.charCodeAt(index);
    const kind = code >= 97 && code <= 122 ? "a" : code >= 65 && code <= 90 ? "A" : code >= 48 && code <= 57 ? "0" : "";
    if (kind && before && kind !== before && !(before === "A" && kind === "a")) switches++;
    before = kind;
  }
  return switches;
}
