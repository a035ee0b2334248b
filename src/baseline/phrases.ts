import { say } from "#model/language.ts";
import type { Bilingual } from "#model/scan.ts";

/** Fills a phrase in both languages. An argument may itself have two. */
export function fill(phrase: Bilingual, args: Record<string, string | number | Bilingual> = {}): Bilingual {
  const inLanguage = (language: keyof Bilingual): string => {
    const pairs = Object.entries(args).map(([name, arg]) => [name, typeof arg === "object" ? arg[language] : arg]);
    return say(phrase, language, Object.fromEntries(pairs));
  };
  return { en: inLanguage("en"), zh: inLanguage("zh") };
}

const MAX_JOINED = 4;

/** Joins distinct phrases, and counts those that would make the text too long to read. */
export function joined(phrases: Bilingual[], by: Bilingual = { en: ", ", zh: "、" }): Bilingual {
  const distinct = [...new Map(phrases.map((phrase) => [phrase.en, phrase])).values()];
  const more = distinct.length - MAX_JOINED;
  const shown = [...distinct.slice(0, MAX_JOINED), ...(more > 0 ? [{ en: `(+${more})`, zh: `（+${more}）` }] : [])];
  return { en: shown.map(({ en }) => en).join(by.en), zh: shown.map(({ zh }) => zh).join(by.zh) };
}

/** Text that is the same in every language, such as a command. */
export function verbatim(text: string): Bilingual {
  return { en: text, zh: text };
}
