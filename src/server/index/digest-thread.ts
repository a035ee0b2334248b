import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker, workerData } from "node:worker_threads";
import { type Backlog, type Digest, digestsOf } from "./digest.ts";

/** A parcel holds the digests of this many bytes of the journal, and only so many parcels wait at a time. */
const PARCEL_BYTES = 1 << 18;
const MOST_PARCELS = 32;
/** Even an empty line takes this much room as a digest. */
const DIGEST_BYTES = 200;
const WAIT_MS = 5;

interface Job {
  backlog: Backlog;
  port: MessagePort;
  /** Its one element counts the parcels that wait. */
  waiting: Int32Array;
}

/**
 * Gives what `digestsOf` gives, read on a second thread while this one writes. Where that thread has nothing ready,
 * it gives undefined, so that the caller can watch its deadline.
 */
export function* digestsAhead(backlog: Backlog): Generator<Digest | undefined> {
  const { port1: inbox, port2: port } = new MessageChannel();
  const waiting = new Int32Array(new SharedArrayBuffer(4));
  const digestJob: Job = { backlog, port, waiting };
  const worker = new Worker(new URL(import.meta.url), { workerData: { digestJob }, transferList: [port] });
  let fault: unknown;
  worker.on("error", (error) => (fault = error)).unref();
  try {
    while (!fault) {
      // A wake-up may be late, and for a parcel that was already taken.
      Atomics.wait(waiting, 0, 0, WAIT_MS);
      if (Atomics.load(waiting, 0) === 0) {
        yield undefined;
        continue;
      }
      const parcel: Digest[] = JSON.parse(receiveMessageOnPort(inbox)?.message);
      if (parcel.length === 0) return;
      count(waiting, -1);
      yield* parcel;
    }
    throw fault;
  } finally {
    inbox.close();
    void worker.terminate();
  }
}

/** Parcels go as JSON, which is quicker to take apart than a structured clone. An empty one is the last. */
function sendDigests({ backlog, port, waiting }: Job): void {
  const parcel: Digest[] = [];
  let bytes = 0;
  const send = (): void => {
    while (Atomics.load(waiting, 0) === MOST_PARCELS) Atomics.wait(waiting, 0, MOST_PARCELS);
    port.postMessage(JSON.stringify(parcel.splice(0)));
    count(waiting, 1);
    bytes = 0;
  };
  for (const digest of digestsOf(backlog)) {
    parcel.push(digest);
    bytes += digest.length + DIGEST_BYTES;
    if (bytes >= PARCEL_BYTES) send();
  }
  if (parcel.length > 0) send();
  send();
}

function count(waiting: Int32Array, change: 1 | -1): void {
  Atomics.add(waiting, 0, change);
  Atomics.notify(waiting, 0);
}

if (workerData?.digestJob) sendDigests(workerData.digestJob);
