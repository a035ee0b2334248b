export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Text in each language. Users' packs may give one string for both. */
export type Phrase = string | Record<Language, string>;

/** Picks a language and fills each `{name}` from `args`. */
export function say(phrase: Phrase, language: Language, args: Record<string, string | number> = {}): string {
  const template = typeof phrase === "string" ? phrase : phrase[language];
  return template.replace(/\{(\w+)\}/g, (slot, name: string) =>
    Object.hasOwn(args, name) ? String(args[name]) : slot,
  );
}

/** Shows control and direction characters as `\u{…}`, so that text cannot hide or reorder itself. */
export function makeVisible(text: string): string {
  return text.replace(/[^\P{C}\n\t]|[\u2028\u2029]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
