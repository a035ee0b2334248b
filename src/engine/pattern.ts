export type Test = (text: string) => boolean;

/** `*` stands for any text, and `\*` for a star. No regular expression is built, so that no pattern in a pack can backtrack. */
export function wildcard(pattern: string): Test {
  const [head = "", ...middle] = pattern.split(/(?<!\\)\*/).map((part) => part.replaceAll("\\*", "*"));
  const tail = middle.pop();
  if (tail === undefined) return (text) => text === head;
  return (text) => {
    if (!text.startsWith(head) || !text.endsWith(tail)) return false;
    let position = head.length;
    for (const part of middle) {
      const found = text.indexOf(part, position);
      if (found < 0) return false;
      position = found + part.length;
    }
    return position <= text.length - tail.length;
  };
}

/** The pattern that matches just this text. */
export function literal(text: string): string {
  return text.replaceAll("*", "\\*");
}

export function anyOf(patterns: string[]): Test {
  if (patterns.length === 1) return wildcard(patterns[0] as string);
  const exact = new Set(patterns.filter((pattern) => !pattern.includes("*")));
  const tests = patterns.filter((pattern) => pattern.includes("*")).map(wildcard);
  return tests.length === 0 ? (text) => exact.has(text) : (text) => exact.has(text) || tests.some((test) => test(text));
}
