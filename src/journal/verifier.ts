import { statSync } from "node:fs";
import { join } from "node:path";
import type { AuditStatus, Integrity } from "#model/audit.ts";
import type { Head } from "#model/seal.ts";
import { headText, parseHead, streamsWithHeads } from "./heads.ts";
import { ID, segmentsIn, streamsOf, textOf, unlessGone } from "./layout.ts";
import { parseRecord, rawLines } from "./reader.ts";
import { publicKeyOf } from "./signing.ts";
import { blame, type Chain, extend, isTrusted, newChain, type Trust } from "./verify/chain.ts";
import { type Conclusion, conclude } from "./verify/conclude.ts";
import { Pacer } from "./verify/pacer.ts";

export interface Segment {
  name: string;
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
}

export interface CheckedStream {
  chain: Chain;
  head: Head | undefined;
  headText: string | undefined;
  /** Each with the chain as it stood at the segment's end. */
  segments: (Segment & { chain: Chain })[];
}

interface Snapshot {
  stream: string;
  headText: string | undefined;
  segments: Segment[];
}

/** Checks a journal folder without holding up the event loop. A later pass reads only what has changed. */
export class Verifier {
  /** The journal's size on disk, and its streams, as of the last pass. */
  bytes = 0;
  streams = new Map<string, CheckedStream>();
  readonly #folder: string;
  readonly #pinnedKey: string | undefined;
  #trust: Trust = { key: undefined };
  #last: { integrity: Integrity; checked_at: number } | undefined;
  #pass: Promise<Conclusion> | undefined;
  #done = 0;

  /** Without `key`, signatures are checked against the journal's own key. */
  constructor(folder: string, key?: string) {
    this.#folder = folder;
    this.#pinnedKey = key;
  }

  get status(): Omit<AuditStatus, "size"> {
    const checking = this.#pass && this.#share;
    return { journal: textOf(join(this.#folder, ID)) ?? "", ...this.#last, checking };
  }

  /** Calls that overlap share one pass. */
  check(signal?: AbortSignal, onProgress?: (share: number) => void): Promise<Conclusion> {
    this.#pass ??= this.#confirm(new Pacer(signal, () => onProgress?.(this.#share))).finally(() => {
      this.#pass = undefined;
    });
    return this.#pass;
  }

  get #share(): number {
    return Math.min(1, this.#done / (this.bytes || 1));
  }

  /** Files are not all seen at one instant, so a prune or a restart can look like damage, but not twice. */
  async #confirm(pacer: Pacer): Promise<Conclusion> {
    const first = await this.#run(pacer);
    const conclusion = first.integrity.ok ? first : await this.#run(pacer);
    this.#last = { integrity: conclusion.integrity, checked_at: Date.now() };
    return conclusion;
  }

  async #run(pacer: Pacer): Promise<Conclusion> {
    const key = this.#pinnedKey ?? publicKeyOf(this.#folder);
    if (key === undefined || key !== this.#trust.key) {
      this.#trust = { key };
      this.streams = new Map();
    }
    this.#done = 0;
    const snapshots: Snapshot[] = [];
    for (const stream of new Set([...streamsOf(this.#folder), ...streamsWithHeads(this.#folder)])) {
      snapshots.push(this.#snapshot(stream));
      if (pacer.due) await pacer.rest();
    }
    this.bytes = snapshots.flatMap(({ segments }) => segments).reduce((sum, { size }) => sum + size, 0);

    const streams = new Map<string, CheckedStream>();
    for (const snapshot of snapshots) {
      streams.set(snapshot.stream, await this.#checkStream(snapshot, pacer));
      if (pacer.due) await pacer.rest();
    }
    this.streams = streams;
    return conclude({ streams: [...streams.values()], key: this.#trust.key, hasHeads: true, local: true });
  }

  /** The head is read first: read later, it could name a record that the sizes leave out. */
  #snapshot(stream: string): Snapshot {
    try {
      const text = headText(this.#folder, stream);
      const segments = segmentsIn(this.#folder, stream).map((name, index, all) => {
        const { size = 0, ino, ctimeMs } = unlessGone(() => statSync(join(this.#folder, name))) ?? {};
        return { name, size, stamp: [name, size, ino, ctimeMs, index === all.length - 1 && text].join() };
      });
      return { stream, headText: text, segments };
    } catch {
      // Reading the stream's folder as a segment fails in turn, and is reported there.
      return { stream, headText: undefined, segments: [{ name: stream, size: 1, stamp: "" }] };
    }
  }

  async #checkStream({ stream, headText, segments }: Snapshot, pacer: Pacer): Promise<CheckedStream> {
    const before = this.streams.get(stream);
    const head = before && before.headText === headText ? before.head : this.#trustedHead(stream, headText);
    const checked: CheckedStream = { chain: newChain(stream), head, headText, segments: [] };
    let unchanged = true;
    for (const [index, segment] of segments.entries()) {
      const known = before?.segments[index];
      unchanged &&= known?.stamp === segment.stamp;
      const done = this.#done + segment.size;
      checked.chain = known && unchanged ? known.chain : await this.#read(segment, checked, pacer);
      checked.segments.push({ ...segment, chain: checked.chain });
      this.#done = done;
    }
    return checked;
  }

  #trustedHead(stream: string, text: string | undefined): Head | undefined {
    const head = parseHead(text);
    return head?.stream === stream && isTrusted(head.public_key, this.#trust) ? head : undefined;
  }

  async #read({ name, size }: Segment, { chain: start, head }: CheckedStream, pacer: Pacer): Promise<Chain> {
    const chain = structuredClone(start);
    let line = 0;
    try {
      for (const { bytes, torn } of rawLines(join(this.#folder, name), 0, size)) {
        const where = { file: name, line: ++line };
        if (torn) blame(chain, "torn", chain.seq + 1, chain.seq, where);
        else extend(chain, { bytes, record: parseRecord(bytes) }, where, this.#trust, head);
        this.#done += bytes.length + 1;
        if (pacer.due) await pacer.rest();
      }
    } catch (error) {
      if (!Object.hasOwn(error as object, "syscall")) throw error;
      chain.unread ??= { cause: "no-access", where: { file: name } };
    }
    return chain;
  }
}
