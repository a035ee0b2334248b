import type { Profile } from "./decision.ts";
import type { Language } from "./language.ts";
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
