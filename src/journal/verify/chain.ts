import { hash } from "node:crypto";
import { signerOf } from "#journal/signing.ts";
import { CAUSES, type Cause, type Fault } from "#model/audit.ts";
import type { Bodies, JournalRecord } from "#model/record.ts";
import type { Head } from "#model/seal.ts";

/** Past this many faults in one stream, the last one grows instead, so that memory stays flat. */
const MOST_FAULTS = 200;

export type Where = Pick<Fault, "file" | "line">;

/** The key that signatures must come from. Where none is known, the first one met is taken. */
export interface Trust {
  key: string | undefined;
}

/** What is known of a stream after some of its lines. It is plain data, so that a check can resume from a copy. */
export interface Chain {
  stream: string;
  journal: string;
  /** The last record read, its hash, and the latest time in a record other than a checkpoint. */
  seq: number;
  hash: string;
  at: number;
  /** Each record up to here is verified, or lies in a fault. */
  settled: number;
  /** The last record that a signature vouched for. */
  vouched: number;
  closed: boolean;
  faults: Fault[];
  /** The first thing that could not be read since the last record. The next record tells how much it stands for. */
  unread?: { cause: "garbled" | "no-access"; where: Where };
  /** What its signed records say of other streams. */
  others: Map<string, number>;
  notes: Bodies["prune"][];
}

export function newChain(stream: string): Chain {
  const start = { seq: 0, hash: "", at: 0, settled: 0, vouched: 0, closed: false };
  return { stream, journal: "", ...start, faults: [], others: new Map(), notes: [] };
}

export function isTrusted(key: string, trust: Trust): boolean {
  trust.key ??= key;
  return key === trust.key;
}

/** Takes in a stream's next line. */
export function extend(
  chain: Chain,
  { bytes, record }: { bytes: Buffer; record: JournalRecord | undefined },
  where: Where,
  trust: Trust,
  head: Head | undefined,
): void {
  if (!record) {
    chain.unread ??= { cause: "garbled", where };
    return;
  }
  if (!link(chain, record, where)) return;
  chain.hash = hash("sha256", bytes);
  chain.journal ||= String(record.journal);
  chain.closed = false;
  if (record.type !== "checkpoint") chain.at = Math.max(chain.at, record.at);
  if (record.type === "checkpoint" || record.type === "prune") checkSigned(chain, record, bytes, where, trust);
  if (head?.seq !== chain.seq) return;
  if (head.hash === chain.hash) vouch(chain);
  else if (chain.settled < chain.seq) blame(chain, "altered", chain.settled + 1, chain.seq, where);
  else if (chain.vouched === chain.seq) blame(chain, "altered", chain.seq, chain.seq, where);
}

/** Moves the chain on to a record, unless the record belongs earlier. */
function link(chain: Chain, { seq, prev }: JournalRecord, where: Where): boolean {
  const next = chain.seq + 1;
  const { unread } = chain;
  chain.unread = undefined;
  const follows = prev === chain.hash;
  if (unread) blame(chain, unread.cause, next, follows ? chain.seq : Math.max(seq - 1, chain.seq), unread.where);

  if (follows) {
    if (seq !== next) blame(chain, "altered", next, next, where);
  } else if (seq > next) {
    if (!unread) blame(chain, "missing", next, seq - 1, where);
  } else if (seq < next) {
    const hole = chain.faults.findLast(({ from, to }) => from <= seq && seq <= to);
    if (hole?.cause === "missing" || hole?.cause === "misplaced") hole.cause = "misplaced";
    else blame(chain, "misplaced", next, chain.seq, where);
    return false;
  } else if (chain.vouched === chain.seq) {
    blame(chain, "altered", next, next, where);
  } else if (chain.settled < chain.seq) {
    const line = (where.line ?? 0) - 1;
    blame(chain, "altered", chain.seq, chain.seq, line > 0 ? { ...where, line } : {});
  }
  chain.seq = follows ? next : seq;
  return true;
}

function checkSigned(
  chain: Chain,
  record: JournalRecord<"checkpoint" | "prune">,
  bytes: Buffer,
  where: Where,
  trust: Trust,
): void {
  const key = record.stream === chain.stream ? signerOf(bytes.toString()) : undefined;
  if (!key || !isTrusted(key, trust)) {
    blame(chain, key ? "other-key" : "bad-signature", chain.settled + 1, chain.seq, where);
    return;
  }
  vouch(chain);
  if (record.type === "prune") {
    chain.notes.push(record.body);
    return;
  }
  chain.closed = record.body.closed === true;
  for (const [stream, seq] of Object.entries(record.body.others ?? {})) chain.others.set(stream, seq);
}

function vouch(chain: Chain): void {
  chain.settled = chain.vouched = chain.seq;
}

/** Notes a fault. No later signature reaches back across damage, so the records before it stay unchecked. */
export function blame(chain: Chain, cause: Cause, from: number, to: number, where: Where = {}): void {
  if (to >= from) {
    if (chain.settled + 1 < from) add(chain, "unsigned", chain.settled + 1, from - 1, {});
    chain.settled = Math.max(chain.settled, to);
  }
  add(chain, cause, from, to, where);
}

function add({ stream, faults }: Chain, cause: Cause, from: number, to: number, where: Where): void {
  const last = faults.at(-1);
  const state = CAUSES[cause];
  if (last?.cause === cause && last.to + 1 === from) last.to = to;
  else if (last && last.state !== "unchecked" && faults.length >= MOST_FAULTS) last.to = Math.max(last.to, to);
  else faults.push({ stream, from, to, state, cause, ...where });
}
