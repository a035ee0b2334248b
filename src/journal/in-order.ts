import { dirname } from "node:path";
import { type Line, linesOf, type Positions } from "./reader.ts";

interface Cursor {
  lines: Generator<Line>;
  next: Line;
  begun: boolean;
}

const timeOf = ({ next }: Cursor): number => next.record?.at ?? 0;

/**
 * The lines of `segments` past `positions`, in order of time across streams. A stream is opened only once all before
 * it have begun, since a journal holds thousands and few overlap.
 */
export function* inOrderOfTime(journal: string, segments: string[], positions: Positions): Generator<Line> {
  const waiting = [...Map.groupBy(segments, (path) => dirname(path)).values()].reverse();
  const open = new Set<Cursor>();
  try {
    for (;;) {
      while (waiting.length > 0 && open.values().every(({ begun }) => begun)) {
        const lines = linesOfStream(journal, waiting.pop() ?? [], positions);
        const { value: next } = lines.next();
        if (next) open.add({ lines, next, begun: next.offset > 0 });
      }
      let first: Cursor | undefined;
      for (const cursor of open) if (!first || timeOf(cursor) < timeOf(first)) first = cursor;
      if (!first) return;
      yield first.next;
      first.begun = true;
      first.next = first.lines.next().value;
      if (!first.next) open.delete(first);
    }
  } finally {
    for (const { lines } of open) lines.return(undefined);
  }
}

function* linesOfStream(journal: string, segments: string[], positions: Positions): Generator<Line> {
  for (const path of segments) {
    try {
      yield* linesOf(journal, path, positions[path]);
    } catch {
      // A segment that cannot be read is the verifier's to report; the others are still read.
    }
  }
}
