import { rmdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Mark } from "#model/seal.ts";
import { headFile } from "./heads.ts";
import { namesIn, unlessGone } from "./layout.ts";
import { announce } from "./segment-sizes.ts";
import { type CheckedStream, type Segment, Verifier } from "./verifier.ts";
import { JournalWriter } from "./writer.ts";

/** The oldest segments of one stream, and the last record in them. */
interface Removal {
  last: Mark;
  segments: Segment[];
  /** Nothing of the stream is left. */
  whole: boolean;
}

export interface PrunePlan {
  before: number;
  /** The journal does not verify. */
  damaged: boolean;
  removals: Removal[];
}

/** Verifies the journal, and picks the segments in which every record is older than `before`. */
export async function planPrune(
  folder: string,
  before: number,
  onProgress?: (share: number) => void,
): Promise<PrunePlan> {
  const verifier = new Verifier(folder);
  const { integrity, reach } = await verifier.check(undefined, onProgress);
  const removals: Removal[] = [];
  for (const [stream, end] of reach) {
    const removal = removalFrom(stream, verifier.streams.get(stream), end, before);
    const noted = integrity.pruned?.through[stream] ?? 0;
    if (removal && (removal.segments.length > 0 || removal.last.seq > noted)) removals.push(removal);
  }
  return { before, damaged: !integrity.ok, removals };
}

function removalFrom(
  stream: string,
  checked: CheckedStream | undefined,
  end: number,
  before: number,
): Removal | undefined {
  const all = checked?.segments ?? [];
  // Notes stay, since they are what excuses the records that went before. An empty segment is about to be written.
  const segments = all.filter(({ chain, size }) => chain.at < before && chain.notes.length === 0 && size > 0);
  const chain = segments.at(-1)?.chain;
  const whole = segments.length === all.length;
  if (!chain && !(whole && (checked?.head?.at ?? 0) < before)) return undefined;
  const seq = whole ? end : (chain?.seq ?? 0);
  return { last: { stream, seq, hash: chain?.seq === seq ? chain.hash : "" }, segments, whole };
}

/** Writes the signed note, then removes the segments. Stopped at any point, it leaves a journal that verifies. */
export function prune(folder: string, { before, damaged, removals }: PrunePlan): void {
  const writer = new JournalWriter(folder);
  try {
    writer.notePrune({ before, removed: removals.map(({ last }) => last), damaged: damaged || undefined });
  } finally {
    writer.close();
  }
  for (const { last, segments, whole } of removals) {
    for (const { name, size } of segments) {
      const file = join(folder, name);
      // A segment that has grown since it was checked holds new records.
      if (unlessGone(() => statSync(file).size) === size) rmSync(file, { force: true });
    }
    const streamFolder = join(folder, last.stream);
    if (!whole || namesIn(streamFolder).length > 0) continue;
    rmSync(headFile(folder, last.stream), { force: true });
    unlessGone(() => rmdirSync(streamFolder));
  }
  announce(folder);
}
