import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { request, saveFile, withQuery } from "#dashboard/data/http.ts";
import { t } from "#dashboard/text/language.ts";
import { Icon } from "#dashboard/ui/icon.tsx";
import { explain } from "#dashboard/ui/states.tsx";
import type { ActionFilter } from "#model/api.ts";
import { EXPORT_FORMATS, type ExportFormat } from "#model/audit.ts";
import { PRODUCT } from "#model/product.ts";
import { formatBytes } from "./bytes.ts";

interface Job {
  stop: AbortController;
  bytes: number;
  /** Known only for the whole journal. */
  total?: number;
}

/** Downloads what passes the filter. The browser keeps a large blob on disk, so memory does not grow with it. */
export function Export({ filter, disabled }: { filter: ActionFilter; disabled: boolean }): VNode {
  const job = useSignal<Job | undefined>(undefined);
  const failure = useSignal<Error | undefined>(undefined);

  const start = async (format: ExportFormat): Promise<void> => {
    const stop = new AbortController();
    failure.value = undefined;
    job.value = { stop, bytes: 0 };
    try {
      const { body, headers } = await request(withQuery("/api/audit/export", { ...filter, format }), {
        signal: stop.signal,
      });
      const total = Number(headers.get("x-export-bytes")) || undefined;
      let bytes = 0;
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, next): void {
          bytes += chunk.length;
          job.value = { stop, bytes, total };
          next.enqueue(chunk);
        },
      });
      const file = await new Response(body?.pipeThrough(counter)).blob();
      saveFile(file, /filename="(.+)"/.exec(headers.get("content-disposition") ?? "")?.[1] ?? `${PRODUCT}.${format}`);
    } catch (error) {
      if (!stop.signal.aborted) failure.value = error as Error;
    }
    job.value = undefined;
  };

  if (job.value) {
    const { stop, bytes, total } = job.value;
    return (
      <>
        <progress value={total && bytes / total} aria-label={t({ en: "Exporting", zh: "正在导出" })} />
        {formatBytes(bytes)}
        <button type="button" onClick={() => stop.abort()}>
          {t({ en: "Cancel", zh: "取消" })}
        </button>
      </>
    );
  }
  return (
    <>
      {failure.value && (
        <span role="alert" class="toned" data-tone="block">
          {explain(failure.value)}
        </span>
      )}
      <span class="muted wide-only" aria-hidden="true">
        {t({ en: "Export", zh: "导出" })}
      </span>
      {EXPORT_FORMATS.map((format) => (
        <button key={format} type="button" disabled={disabled} onClick={() => start(format)}>
          <Icon name="download" />
          <span class="unseen">{t({ en: "Export ", zh: "导出 " })}</span>
          {format.toUpperCase()}
        </button>
      ))}
    </>
  );
}
