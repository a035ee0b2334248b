import { effect } from "@preact/signals";
import { preference } from "#dashboard/data/preference.ts";
import { LANGUAGES, type Language, type Phrase, say } from "#model/language.ts";

const browserLanguage = navigator.languages
  .map((tag) => LANGUAGES.find((known) => tag.startsWith(known)))
  .find(Boolean);

export const language = preference<Language>("language", browserLanguage ?? "en");

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
});

/** A phrase in the reader's language. A component that calls it is drawn again when the language changes. */
export function t(phrase: Phrase, args?: Record<string, string | number>): string {
  return say(phrase, language.value, args);
}
