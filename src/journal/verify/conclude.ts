import { uptime } from "node:os";
import { type Fault, INTEGRITY_STATES, type Integrity, type IntegrityState, isDamage } from "#model/audit.ts";
import type { Head } from "#model/seal.ts";
import { blame, type Chain, newChain } from "./chain.ts";

const MOST_FAULTS = 100;
const MOST_HEADS = 16;

/** A stream that has been read to its end. */
export interface Stream {
  chain: Chain;
  /** Only a head with a trusted signature. */
  head: Head | undefined;
}

export interface Evidence {
  streams: Stream[];
  key: string | undefined;
  /** False for an export without its heads. */
  hasHeads: boolean;
  /** True when the journal was written on this machine. */
  local: boolean;
}

export interface Conclusion {
  integrity: Integrity;
  /** The last record that each stream is known to have had. */
  reach: Map<string, number>;
}

/** Weighs each stream against its head, and against what other streams and the prune notes say of it. */
export function conclude(evidence: Evidence): Conclusion {
  const streams = new Map(evidence.streams.map((stream) => [stream.chain.stream, stream]));
  const notes = evidence.streams.flatMap(({ chain }) => chain.notes);
  const pruned = highest(notes.flatMap(({ removed }) => removed.map(({ stream, seq }) => [stream, seq] as const)));
  const named = highest([...evidence.streams.flatMap(({ chain }) => [...chain.others]), ...pruned]);
  for (const name of named.keys())
    streams.getOrInsertComputed(name, () => ({ chain: newChain(name), head: undefined }));

  const faults: Fault[] = [];
  const ranges: Integrity["ranges"] = [];
  const reach = new Map<string, number>();
  for (const name of [...streams.keys()].sort()) {
    const chain = finish(streams.get(name) as Stream, named.get(name) ?? 0, evidence);
    const found = chain.faults.flatMap((fault) => excuse(fault, pruned.get(name) ?? 0));
    reach.set(name, chain.settled);
    faults.push(...found.filter(({ state }) => state !== "pruned"));
    addRanges(ranges, found, chain.settled);
  }

  const counts = Object.fromEntries(INTEGRITY_STATES.map((state) => [state, 0])) as Integrity["counts"];
  for (const { state, records } of ranges) counts[state] += records;
  const written = evidence.streams.map(({ chain }) => chain).filter(({ hash }) => hash !== "");
  const latest = written.toSorted((one, other) => other.at - one.at).slice(0, MOST_HEADS);
  const integrity: Integrity = {
    journal: latest[0]?.journal ?? "",
    public_key: evidence.key ?? "",
    ok: !faults.some(isDamage),
    streams: written.length,
    counts,
    ranges,
    faults: faults.sort((one, other) => Number(isDamage(other)) - Number(isDamage(one))).slice(0, MOST_FAULTS),
    heads: latest.map(({ stream, seq, hash }) => ({ stream, seq, hash })),
  };
  if (notes.length > 0) {
    integrity.pruned = { before: Math.max(...notes.map(({ before }) => before)), through: Object.fromEntries(pruned) };
  }
  return { integrity, reach };
}

/** The chain with the faults that only its end can show. */
function finish({ chain: read, head }: Stream, named: number, { hasHeads, local }: Evidence): Chain {
  const chain = { ...read, faults: read.faults.map((fault) => ({ ...fault })) };
  if (head?.closed && chain.seq > head.seq) {
    blame(chain, "past-end", Math.max(head.seq, chain.settled) + 1, chain.seq);
  }
  if (chain.settled < chain.seq) blame(chain, "unsigned", chain.settled + 1, chain.seq);

  const reach = Math.max(named, head?.seq ?? 0);
  if (chain.unread) {
    blame(chain, chain.unread.cause, chain.seq + 1, Math.max(reach, chain.seq), chain.unread.where);
  } else if (reach > chain.seq) {
    const booted = Date.now() - uptime() * 1000;
    const neverSynced = local && head && head.at < booted && chain.seq >= Math.max(head.synced, named);
    blame(chain, neverSynced ? "power-cut" : chain.seq === 0 ? "missing" : "cut", chain.seq + 1, reach);
  }
  const end = chain.settled;
  if (read.seq > 0 && !head && (hasHeads || !chain.closed))
    blame(chain, hasHeads ? "no-head" : "open-end", end + 1, end);
  return chain;
}

/** Records that a signed note says were removed are not missing. */
function excuse(fault: Fault, prunedThrough: number): Fault[] {
  if (!["missing", "cut", "power-cut"].includes(fault.cause) || fault.from > prunedThrough) return [fault];
  const pruned: Fault = { ...fault, to: Math.min(fault.to, prunedThrough), state: "pruned", cause: "pruned" };
  return fault.to > prunedThrough ? [pruned, { ...fault, from: prunedThrough + 1 }] : [pruned];
}

function addRanges(ranges: Integrity["ranges"], faults: Fault[], end: number): void {
  const add = (state: IntegrityState, records: number): void => {
    const last = ranges.at(-1);
    if (records <= 0) return;
    if (last?.state === state) last.records += records;
    else ranges.push({ state, records });
  };
  let done = 0;
  for (const fault of faults.toSorted((one, other) => one.from - other.from)) {
    add("verified", fault.from - 1 - done);
    done = Math.max(done, fault.from - 1);
    // Damage between two records counts as one, or it would not show.
    add(fault.state, Math.max(fault.to - done, Number(isDamage(fault))));
    done = Math.max(done, fault.to);
  }
  add("verified", end - done);
}

function highest(pairs: (readonly [string, number])[]): Map<string, number> {
  const map = new Map<string, number>();
  for (const [stream, seq] of pairs) map.set(stream, Math.max(seq, map.get(stream) ?? 0));
  return map;
}
