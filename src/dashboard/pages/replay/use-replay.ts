import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { request } from "#dashboard/data/http.ts";
import type { ReplayAnswer, ReplayLine } from "#model/replay.ts";

/** A replay of one text. It is under way until it has an answer or an error. */
export interface Run {
  pack: string;
  progress: number;
  answer?: ReplayAnswer;
  error?: Error;
}

async function* linesOf(response: Response): AsyncGenerator<ReplayLine> {
  const reader = (response.body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** One replay at a time. Starting another, or leaving the page, ends it on the server too. */
export function useReplay(): { run: Run | undefined; start: (pack: string) => void; stop: () => void } {
  const run = useSignal<Run>();
  const controller = useRef<AbortController>(null);
  const stop = (): void => {
    controller.current?.abort();
    run.value = undefined;
  };
  useEffect(() => stop, []);

  const start = async (pack: string): Promise<void> => {
    stop();
    controller.current = new AbortController();
    const { signal } = controller.current;
    run.value = { pack, progress: 0 };
    try {
      const headers = { "content-type": "application/json", accept: "application/x-ndjson" };
      const response = await request("/api/replay", {
        method: "POST",
        headers,
        body: JSON.stringify({ pack }),
        signal,
      });
      for await (const line of linesOf(response)) {
        run.value = "progress" in line ? { pack, ...line } : { pack, progress: 1, answer: line };
      }
      if (!run.value.answer) throw new Error("The answer broke off.");
    } catch (error) {
      if (!signal.aborted) run.value = { pack, progress: 0, error: error as Error };
    }
  };
  return { run: run.value, start, stop };
}
