import type { Span } from "#model/trace.ts";

export interface Piece {
  kind: "plain" | "marked" | "folded";
  start: number;
  end: number;
}

/** How much of a long unmarked stretch stays in view at each end. */
const CONTEXT = 300;

/** Splits a text into marked and plain pieces. With `fold`, long stretches lose their middle, and no mark is lost. */
export function piecesOf(length: number, spans: Pick<Span, "start" | "end">[], fold: boolean): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  const add = (kind: Piece["kind"], wanted: number): void => {
    const end = Math.min(wanted, length);
    if (end <= at) return;
    const last = pieces.at(-1);
    if (last?.kind === kind) last.end = end;
    else pieces.push({ kind, start: at, end });
    at = end;
  };
  const addPlain = (end: number): void => {
    if (fold && Math.min(end, length) - at > 3 * CONTEXT) {
      add("plain", at + CONTEXT);
      add("folded", Math.min(end, length) - CONTEXT);
    }
    add("plain", end);
  };
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    addPlain(start);
    add("marked", end);
  }
  addPlain(length);
  return pieces;
}

/** Every value in the arguments, by the dotted path that a span names. */
export function leavesOf(params: object, prefix = ""): [path: string, text: string][] {
  return Object.entries(params).flatMap(([key, value]) => {
    const hasParts = value && typeof value === "object" && Object.keys(value).length > 0;
    if (hasParts) return leavesOf(value, `${prefix}${key}.`);
    return [[prefix + key, typeof value === "string" ? value : JSON.stringify(value)]];
  });
}
