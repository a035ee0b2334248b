import { hash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { type Bodies, type Entry, JOURNAL_VERSION, type RecordType } from "#model/record.ts";
import type { Head, SealBodies, Signed } from "#model/seal.ts";
import { headText, parseHead, streamsWithHeads, writeHead } from "./heads.ts";
import { journalId, segmentName } from "./layout.ts";
import { OpenSegment } from "./open-segment.ts";
import { ANNOUNCE_MS, announce } from "./segment-sizes.ts";
import { Signer } from "./signing.ts";

export { journalId };

/** The head is signed this long after a record, and at once when it is this many behind. */
export const HEAD_DELAY_MS = 100;
export const HEAD_RECORDS = 64;
const CHECKPOINT_MS = 10_000;
const CHECKPOINT_RECORDS = 1024;
/** How many of the newest other streams a checkpoint names. */
const OTHERS = 4;

interface Open {
  segment: OpenSegment;
  signer: Signer;
}

/** Writers with an open stream, which is closed for them when the process exits. */
const running = new Set<JournalWriter>();

function closeAll(): void {
  for (const writer of running) writer.close();
}

/** Appends to a stream of its own, so that several processes never share a file. */
export class JournalWriter {
  readonly stream = `${Date.now().toString(36)}-${randomBytes(4).toString("hex")}`;
  /** Why the last attempt to sign or flush failed. The records themselves were written. */
  problem: string | undefined;
  readonly #folder: string;
  readonly #began = Date.now();
  #open: Open | undefined;
  #journal: string | undefined;
  /** How every line begins, up to its number. */
  #opening = "";
  #seq = 0;
  #hash = "";
  /** The last record that is on the disk itself, in the head, and a checkpoint. */
  #synced = 0;
  #headed = 0;
  #checkpointed = 0;
  #checkpointedAt = 0;
  #announcedAt = 0;
  #timer: NodeJS.Timeout | undefined;

  /** `folder` is `journal/` in the data folder. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Returns once the line is with the operating system; throws, leaving no trace, when it could not be written. */
  append({ type, at, body }: Entry): void {
    // A result that goes to a deleted file only follows its decision there, so it spares itself the look.
    const open = this.#ready(at, type !== "result");
    this.#write(open, this.#line(type, at, body));
    this.#timer ??= setTimeout(() => this.#flush(), HEAD_DELAY_MS).unref();
    const unannounced = Math.abs(Date.now() - this.#announcedAt) >= ANNOUNCE_MS;
    if (unannounced || this.#seq - this.#headed >= HEAD_RECORDS) this.#upkeep(() => this.#catchUp(open));
  }

  /** Appends the signed note that must come before segments are removed, and puts it on the disk. */
  notePrune(body: Omit<Bodies["prune"], keyof Signed>): void {
    const open = this.#ready(Date.now());
    this.#writeSigned(open, "prune", body);
    open.segment.sync();
  }

  /** Upkeep that no call waits for; the owner calls it every few seconds. Never throws. */
  maintain(): void {
    if (!running.has(this)) return;
    this.#upkeep(() => {
      if (!this.#open?.segment.isInPlace()) this.#abandon();
      const open = this.#open ?? this.#ready(Date.now());
      const due = Math.abs(Date.now() - this.#checkpointedAt) >= CHECKPOINT_MS;
      if (due && this.#seq > this.#checkpointed) this.#checkpoint(open);
      if (this.#seq > this.#synced || this.problem) this.#flush();
    });
  }

  /** Signs the stream's end. Never throws, and `append` may follow. */
  close(): void {
    running.delete(this);
    if (running.size === 0) process.off("exit", closeAll);
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const open = this.#open;
    this.#upkeep(() => {
      if (!open?.segment.isInPlace()) return;
      this.#checkpoint(open, true);
      this.#sync(open);
      this.#writeHead(open.signer, { closed: true });
    });
    this.#abandon();
  }

  /** The segment that takes a record of this time. */
  #ready(at: number, lookAtDisk = true): Open {
    const open = this.#open;
    if (open?.segment.isInPlace(lookAtDisk)) {
      if (!open.segment.isFull(at)) return open;
      if (this.#seq > this.#checkpointed) this.#checkpoint(open);
      this.#sync(open);
    }
    this.#abandon();
    return this.#begin(at);
  }

  #begin(at: number): Open {
    const before = this.#journal;
    const signer = new Signer(this.#folder);
    this.#journal = journalId(this.#folder);
    this.#opening = `{"v":${JOURNAL_VERSION},"journal":${JSON.stringify(this.#journal)},"stream":"${this.stream}","seq":`;
    // The head comes first, so that a stream without one has always been tampered with.
    this.#writeHead(signer, { flush: true });
    const segment = new OpenSegment(join(this.#folder, segmentName(this.stream, this.#seq + 1)), at);
    const open = { segment, signer };
    this.#open = open;
    this.#announcedAt = 0;
    if (running.size === 0) process.on("exit", closeAll);
    running.add(this);
    if (before && before !== this.#journal && this.#seq > 0) {
      const cause = "The journal was deleted while the guard was running.";
      this.append({ type: "gap", at, body: { lost: this.#seq, since: this.#began, cause } });
    }
    return open;
  }

  #abandon(): void {
    const open = this.#open;
    this.#open = undefined;
    if (open) this.#upkeep(() => open.segment.close());
  }

  #line(type: RecordType, at: number, body: object): string {
    return `${this.#opening}${this.#seq + 1},"prev":"${this.#hash}","at":${at},"type":"${type}","body":${JSON.stringify(body)}}`;
  }

  #write({ segment }: Open, line: string): void {
    const bytes = Buffer.from(`${line}\n`);
    segment.write(bytes);
    this.#seq++;
    this.#hash = hash("sha256", bytes.subarray(0, -1));
  }

  #writeSigned(open: Open, type: keyof SealBodies, body: object): void {
    this.#write(open, open.signer.sign(this.#line(type, Date.now(), body), 2));
    this.#announce();
  }

  #checkpoint(open: Open, closed?: true): void {
    const others: Record<string, number> = {};
    const streams = streamsWithHeads(this.#folder).filter((stream) => stream !== this.stream);
    for (const stream of streams.slice(-OTHERS)) {
      const head = parseHead(headText(this.#folder, stream));
      if (head?.public_key === open.signer.publicKey && head.synced > 0) others[head.stream] = head.synced;
    }
    this.#writeSigned(open, "checkpoint", { others, closed });
    this.#checkpointed = this.#seq;
    this.#checkpointedAt = Date.now();
  }

  /** What a burst of records cannot leave to a timer. */
  #catchUp(open: Open): void {
    if (this.#seq - this.#checkpointed >= CHECKPOINT_RECORDS) this.#checkpoint(open);
    if (this.#seq - this.#headed >= HEAD_RECORDS) this.#writeHead(open.signer);
    if (Math.abs(Date.now() - this.#announcedAt) >= ANNOUNCE_MS) this.#announce();
  }

  #announce(): void {
    this.#announcedAt = Date.now();
    this.#upkeep(() => announce(this.#folder));
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [open, seq] = [this.#open, this.#seq];
    open?.segment.syncInBackground((error) => {
      if (open !== this.#open) return;
      this.#upkeep(() => {
        if (error) throw error;
        if (!open.segment.isInPlace()) return;
        this.#synced = Math.max(this.#synced, seq);
        this.#writeHead(open.signer, { flush: this.problem !== undefined });
        this.problem = undefined;
      });
    });
  }

  #sync({ segment }: Open): void {
    segment.sync();
    this.#synced = this.#seq;
  }

  #writeHead(signer: Signer, { closed, flush = false }: { closed?: true; flush?: boolean } = {}): void {
    const head: Omit<Head, keyof Signed> = {
      v: JOURNAL_VERSION,
      journal: this.#journal ?? "",
      stream: this.stream,
      seq: this.#seq,
      hash: this.#hash,
      synced: this.#synced,
      at: Date.now(),
      closed,
    };
    writeHead(this.#folder, this.stream, signer.sign(JSON.stringify(head), 1), flush);
    this.#headed = this.#seq;
  }

  #upkeep(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.problem = `The journal cannot be signed or flushed: ${(error as Error).message}`;
    }
  }
}
