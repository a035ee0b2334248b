import { expect, test } from "vitest";
import { readEvents } from "./event-stream.ts";

test("events are read whole wherever the bytes are cut", async () => {
  const bytes = Buffer.from(
    'retry: 1000\n\nid: 7\nevent: a\ndata: "报告: 1"\n\n: comment\n\nevent: b\ndata: {}\n\nevent: cut',
  );
  for (let cut = 0; cut <= bytes.length; cut++) {
    const batches = await Array.fromAsync(
      readEvents(ReadableStream.from([bytes.subarray(0, cut), bytes.subarray(cut)])),
    );
    expect(batches.flat()).toEqual([
      { name: "a", id: "7", data: "报告: 1" },
      { name: "b", data: {} },
    ]);
  }
});
