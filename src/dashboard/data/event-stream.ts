export interface StreamEvent {
  name: string;
  id?: string;
  data: unknown;
}

/** Reads server-sent events whose data is JSON, a batch for each chunk. `EventSource` cannot send a token. */
export async function* readEvents(body: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<StreamEvent[]> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unfinished + chunk.value).split("\n\n");
    unfinished = blocks.pop() ?? "";
    yield blocks.flatMap(parseEvent);
  }
}

function parseEvent(block: string): StreamEvent[] {
  const fields: Record<string, string> = {};
  for (const line of block.split("\n")) {
    const colon = line.indexOf(":");
    fields[line.slice(0, colon)] = line.slice(colon + 1).trimStart();
  }
  const { event: name, id, data } = fields;
  return name && data ? [{ name, id, data: JSON.parse(data) }] : [];
}
