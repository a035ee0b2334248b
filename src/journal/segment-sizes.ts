import { statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { RecentMap } from "#model/recent-map.ts";
import { segmentsIn, streamsOf, unlessGone } from "./layout.ts";

/**
 * A writer announces itself by touching the journal folder: for each new segment, and this often while it writes.
 * So until the folder's time changes, only segments written shortly before that time can grow.
 */
export const ANNOUNCE_MS = 30_000;
/** File times are coarse: a folder touched this recently may be touched again without its time changing. */
const SETTLE_MS = 20;
/** Finds what was never announced, such as the last line of a killed writer. */
const RESCAN_MS = 60_000;

interface Listing {
  stamp: number;
  expires: number;
  sizes: Map<string, number>;
  active: string[];
}

const listings = new RecentMap<string, Listing>(8);

export function announce(folder: string): void {
  const now = new Date();
  utimesSync(folder, now, now);
}

/** The size of each segment, in order. It costs one `stat` for each active writer when nothing was announced. */
export function segmentSizes(folder: string): ReadonlyMap<string, number> {
  const stamp = unlessGone(() => statSync(folder).ctimeMs);
  if (stamp === undefined) return new Map();
  const listing = listings.get(folder);
  if (listing?.stamp !== stamp || performance.now() > listing.expires) return list(folder, stamp);
  for (const segment of listing.active) {
    listing.sizes.set(segment, unlessGone(() => statSync(join(folder, segment)).size) ?? 0);
  }
  return listing.sizes;
}

function list(folder: string, stamp: number): Map<string, number> {
  const expires = Math.abs(Date.now() - stamp) < SETTLE_MS ? 0 : performance.now() + RESCAN_MS;
  const listing: Listing = { stamp, expires, sizes: new Map(), active: [] };
  for (const stream of streamsOf(folder)) {
    const segments = segmentsIn(folder, stream);
    for (const segment of segments) {
      const stats = unlessGone(() => statSync(join(folder, segment)));
      if (!stats) continue;
      listing.sizes.set(segment, stats.size);
      if (segment === segments.at(-1) && stats.mtimeMs > stamp - 2 * ANNOUNCE_MS) listing.active.push(segment);
    }
  }
  listings.set(folder, listing);
  return listing.sizes;
}
