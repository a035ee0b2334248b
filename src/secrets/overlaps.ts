import type { Span } from "./span.ts";

function byPlace(one: Span, other: Span): number {
  return one.start - other.start || other.end - one.end;
}

/** The spans that lie inside no other, nor inside one of `others`. */
export function outermost(spans: Span[], others: Span[] = []): Span[] {
  const candidates = new Set(spans);
  let reached = 0;
  return [...others, ...spans].sort(byPlace).filter((span) => {
    if (span.end <= reached) return false;
    reached = span.end;
    return candidates.has(span);
  });
}

/**
 * Cuts spans into pieces that do not overlap, in order. An inner span wins, and of two equal ones the later:
 * wrapping a secret in another, as in `token=BASE64(secret)`, must not give it a new mask.
 */
export function flatten(spans: Span[], text: string): Span[] {
  const pieces: Span[] = [];
  const open: Span[] = [];
  let done = 0;
  const advance = (limit: number): void => {
    for (let top = open.at(-1); top && done < limit; top = open.at(-1)) {
      const end = Math.min(top.end, limit);
      const isWhole = done === top.start && end === top.end;
      if (end > done && (isWhole || /[\p{L}\d]/u.test(text.slice(done, end))))
        pieces.push({ ...top, start: done, end });
      done = Math.max(done, end);
      if (top.end <= done) open.pop();
    }
    done = limit;
  };
  for (const span of spans.toSorted(byPlace)) {
    advance(span.start);
    open.push(span);
  }
  advance(text.length);
  return pieces;
}
