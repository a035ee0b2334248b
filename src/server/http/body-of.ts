import { ReadableStream as NodeStream } from "node:stream/web";
import { setImmediate } from "node:timers/promises";

type Chunks = AsyncIterable<string | Buffer> | Iterable<string | Buffer>;

/** A response body that takes a chunk only when the reader is ready, and lets others in between two. */
export function bodyOf(chunks: Chunks): ReadableStream {
  return NodeStream.from(paced(chunks)) as ReadableStream;
}

async function* paced(chunks: Chunks): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of chunks) {
      yield typeof chunk === "string" ? Buffer.from(chunk) : chunk;
      await setImmediate();
    }
  } catch (error) {
    // A reader who has left is no fault. Any other error breaks the connection, so that the body never looks whole.
    if ((error as Error).name !== "AbortError") throw error;
  }
}
