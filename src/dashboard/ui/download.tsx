import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { request, saveFile } from "#dashboard/data/http.ts";
import { Icon } from "./icon.tsx";
import { explain } from "./states.tsx";

interface DownloadProps {
  url: string;
  /** The name of the saved file. */
  name: string;
  children: ComponentChildren;
}

/** A plain link cannot carry the token, so the file is fetched first. */
export function DownloadButton({ url, name, children }: DownloadProps): VNode {
  const busy = useSignal(false);
  const failure = useSignal<Error | undefined>(undefined);
  const download = async (): Promise<void> => {
    busy.value = true;
    failure.value = undefined;
    try {
      saveFile(await (await request(url)).blob(), name);
    } catch (error) {
      failure.value = error as Error;
    }
    busy.value = false;
  };
  return (
    <>
      <button type="button" disabled={busy.value} onClick={download}>
        <Icon name="download" />
        {children}
      </button>
      {failure.value && (
        <span role="alert" class="toned" data-tone="block">
          {explain(failure.value)}
        </span>
      )}
    </>
  );
}
