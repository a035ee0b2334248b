import { randomBytes } from "node:crypto";
import { MASKS } from "#model/mask.ts";
import type { Bilingual } from "#model/scan.ts";
import type { Config } from "#openclaw/config/read.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import { Masker } from "#secrets/masker.ts";
import { strengthNeededBy } from "#secrets/names.ts";
import { set } from "./changes.ts";
import type { Probe } from "./check.ts";
import { fill } from "./phrases.ts";

export const HIDDEN = "‹secret›";
const MIN_LENGTH = 24;
const SECRET_KEY =
  /(?:token|secret|passw(?:or)?d|passphrase|(?:api|private|encrypt|access|secret)[_-]?key|^authorization|^cookie)$/i;
/** OpenClaw also takes a whole value of `$NAME` as a reference. */
const SHORTHAND = /^\$([A-Z][A-Z0-9_]*)$/;
/** What local model servers are given in place of a key, or the name of a variable. */
const STAND_IN = /^(?:none|n\/a|dummy|local|not-needed|ollama|lm-?studio|[\w-]+-local|[A-Z][A-Z\d_]*_(?:KEY|TOKEN))$/;

const KEY = randomBytes(32);

/** Reports are handed on, so they hold no fingerprint either. A masker learns, so each text gets a new one. */
export function hideSecrets(text: string, name?: string): string {
  return new Masker(KEY).mask(text, name).replace(MASKS, HIDDEN);
}

/** Its value may not be shown, wherever it comes from. */
export function holdsSecret(setting: Setting): boolean {
  const named = setting.variables.some((name) => strengthNeededBy(name) !== undefined);
  return named || SECRET_KEY.test(setting.name) || isPlainSecret(setting);
}

/** Whether a secret stands in the file itself. */
function isPlainSecret(setting: Setting): boolean {
  const written = (setting.template ?? setting.text ?? "").trim();
  if (setting.template) {
    const literal = written.replace(/\$\{\w+\}/g, "");
    return hideSecrets(literal) !== literal;
  }
  if (written === "" || SHORTHAND.test(written) || (setting.name === "apiKey" && STAND_IN.test(written))) return false;
  return SECRET_KEY.test(setting.name) || hideSecrets(written, setting.name) !== written;
}

/** Every secret that is written out, including one that follows a flag such as `--token` in a list of arguments. */
export function plainSecretsIn(root: Setting): Setting[] {
  const followsFlag = ({ path, text = "", template }: Setting): boolean => {
    const index = path.at(-1);
    const flag = typeof index === "number" ? root.at(...path.slice(0, -1), index - 1).text : undefined;
    return !template && flag?.startsWith("--") === true && hideSecrets(text, flag) !== text;
  };
  return [...root.walk().filter((setting) => isPlainSecret(setting) || followsFlag(setting))];
}

/** The variable that would hold this setting's secret. */
export function variableFor({ path }: Setting): string {
  const [section, ...rest] = path;
  if (section === "env") return String(path.at(-1));
  const parts = section === "gateway" && rest[0] === "auth" ? ["openclaw", section, ...rest.slice(1)] : path;
  const telling = parts.filter(
    (part) => !["channels", "accounts", "entries", "models", "providers"].includes(`${part}`),
  );
  // Ids may be Chinese, and two must not end up as one name.
  const spelt = telling.join("_").replace(/[^\0-\x7f]/gu, (char) => `_${char.codePointAt(0)?.toString(16)}`);
  return spelt
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase();
}

export interface Secret {
  setting: Setting;
  /** The variable that holds it, if one does. */
  variable?: string;
  value?: string;
  /** Why its value cannot be known. */
  unjudged?: Bilingual;
}

const UNSEEN = { en: "{name} has no value here.", zh: "此处看不到变量 {name} 的值。" };
const PROVIDED = {
  en: "It comes from a secret provider, which a scan never runs.",
  zh: "它来自密钥提供程序，扫描不会运行该程序。",
};

/** A secret's value, if it is written in the file or held by a variable. `implied` is used when nothing is written. */
export function secretAt(setting: Setting, { variables }: Config, implied?: string): Secret {
  if (setting.kind === "object" && setting.at("source").text !== "env") return { setting, unjudged: PROVIDED };
  if (!setting.written) return { setting, variable: implied, value: implied && variables[implied] };
  const whole = /^\$\{(\w+)\}$/.exec(setting.template ?? "") ?? SHORTHAND.exec(setting.text ?? "");
  const variable = setting.at("id").text ?? whole?.[1];
  if (!variable) return { setting, value: setting.text };
  const value = variables[variable];
  return { setting, variable, value, unjudged: value ? undefined : fill(UNSEEN, { name: variable }) };
}

/** The fix that gives a secret a new random value, outside the config. */
export function renewal({ setting, variable }: Secret): Pick<Probe, "changes" | "secrets"> {
  if (variable) return { secrets: [{ variable }] };
  const name = variableFor(setting);
  return { secrets: [{ variable: name }], changes: [set(setting, `\${${name}}`)] };
}

export function lengthProbe(secret: Secret): Probe {
  const { setting, value, unjudged } = secret;
  const note = fill({ en: "It has fewer than {min} characters.", zh: "长度不足 {min} 个字符。" }, { min: MIN_LENGTH });
  const risky = value !== undefined && value.trim().length < MIN_LENGTH;
  return { setting, fallback: value, risky, unjudged, note, ...renewal(secret) };
}
