import type { VNode } from "preact";
import { makeVisible } from "#model/language.ts";

interface TextProps {
  children: string;
  mono?: boolean;
  /** Keeps to one line, with the whole text as its tooltip. */
  cut?: boolean;
}

/** Text from an agent, a file or the web. It cannot hide characters or reorder what stands beside it. */
export function Text({ children, mono, cut }: TextProps): VNode {
  const visible = makeVisible(children);
  return (
    <bdi dir="ltr" class={`text${mono ? " mono" : ""}${cut ? " cut" : ""}`} title={cut ? visible : undefined}>
      {visible}
    </bdi>
  );
}

/** A path or address on one line. Too long, it loses its middle, since its end says most. */
export function Path({ children }: { children: string }): VNode {
  const visible = makeVisible(children);
  const split = Math.max(0, visible.lastIndexOf("/"), visible.length - 32);
  return (
    <bdi dir="ltr" class="path mono" title={visible}>
      <span class="cut">{visible.slice(0, split)}</span>
      <span class="cut">{visible.slice(split)}</span>
    </bdi>
  );
}
