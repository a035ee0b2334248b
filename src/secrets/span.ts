/** A secret, and the part of a text that holds it, perhaps encoded. */
export interface Span {
  start: number;
  end: number;
  value: string;
}

export function spanAt(start: number, value: string): Span {
  return { start, end: start + value.length, value };
}

/** Like `matchAll`, without its copy of the pattern, which costs more than a search of a short text. */
export function matches(pattern: RegExp, text: string): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) found.push(match);
  return found;
}

/** What a sticky pattern matches at one place. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
