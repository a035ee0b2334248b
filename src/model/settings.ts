import * as v from "valibot";
import { PROFILES, type Profile } from "./decision.ts";
import { LANGUAGES, type Language } from "./language.ts";
import { DEFAULT_PORT } from "./product.ts";

export interface LlmSettings {
  base_url: string;
  model: string;
  /** The variable that holds the key; none for a local server. */
  api_key_env?: string;
  deadline_ms: number;
}

/** The effective values of `settings.yaml`. */
export interface Settings {
  profile: Profile;
  port: number;
  approval_timeout_seconds: number;
  /** Of cards and block messages. The dashboard follows the browser. */
  language: Language;
  /** LLM mode is off without it. */
  llm?: LlmSettings;
}

export const DEFAULT_SETTINGS: Settings = {
  profile: "balanced",
  port: DEFAULT_PORT,
  approval_timeout_seconds: 120,
  language: "en",
};

const LLM_DEADLINE_MS = 3000;

const LLM_PRESETS = {
  deepseek: { base_url: "https://api.deepseek.com", model: "deepseek-flash", api_key_env: "DEEPSEEK_API_KEY" },
  /** Ollama's address. Which model is installed only the user knows. */
  local: { base_url: "http://127.0.0.1:11434/v1" },
} satisfies Record<string, Partial<LlmSettings>>;

function between(least: number, most: number): v.GenericSchema<number> {
  const message = `must be a whole number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

const PresetSchema = v.picklist(["deepseek", "local"]);

const EndpointSchema = v.partial(
  v.strictObject({
    preset: PresetSchema,
    base_url: v.pipe(
      v.string(),
      v.regex(/^https?:\/\/[^\s/@]+(\/\S*)?$/, "must be an http or https URL with no password"),
    ),
    model: v.pipe(v.string(), v.nonEmpty("must not be empty")),
    api_key_env: v.pipe(v.string(), v.regex(/^[A-Z_][A-Z0-9_]*$/, "must be the name of a variable, never the key")),
    // OpenClaw gives a hook 15 seconds.
    deadline_ms: between(100, 12_000),
  }),
);

/** `settings.yaml` as people write it. */
export const SettingsFileSchema = v.partial(
  v.strictObject({
    version: v.literal(1),
    profile: v.picklist(PROFILES),
    port: between(1, 65_535),
    // OpenClaw waits ten minutes at most.
    approval_timeout_seconds: between(1, 600),
    language: v.picklist(LANGUAGES),
    llm: v.union([v.picklist([...PresetSchema.options, "off"]), v.literal(false), EndpointSchema]),
  }),
);

export type SettingsFile = v.InferOutput<typeof SettingsFileSchema>;

/** Fills in the defaults and the preset. It names the LLM setting that is still missing, if one is. */
export function resolveSettings({ version: _, llm, ...plain }: SettingsFile): Settings | "base_url" | "model" {
  const settings = { ...DEFAULT_SETTINGS, ...plain };
  if (!llm || llm === "off") return settings;
  const { preset, ...given } = typeof llm === "string" ? { preset: llm } : llm;
  const { base_url, model, ...rest }: Partial<LlmSettings> = { ...(preset && LLM_PRESETS[preset]), ...given };
  if (!base_url) return "base_url";
  if (!model) return "model";
  return { ...settings, llm: { base_url, model, deadline_ms: LLM_DEADLINE_MS, ...rest } };
}
