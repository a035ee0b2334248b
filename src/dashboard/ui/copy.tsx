import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { health } from "#dashboard/data/live.ts";
import { t } from "#dashboard/text/language.ts";
import { PRODUCT } from "#model/product.ts";
import { Icon } from "./icon.tsx";
import { Text } from "./text.tsx";

export function CopyButton({ text }: { text: string }): VNode {
  const copied = useSignal(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    copied.value = true;
    setTimeout(() => (copied.value = false), 1500);
  };
  const label = t(copied.value ? { en: "Copied", zh: "已复制" } : { en: "Copy", zh: "复制" });
  return (
    <button type="button" class="quiet" aria-label={label} title={label} onClick={copy}>
      <Icon name={copied.value ? "allow" : "copy"} />
    </button>
  );
}

/** A block to read and copy. `children` replaces how the text is drawn. */
export function CodeBlock({ text, children }: { text: string; children?: ComponentChildren }): VNode {
  return (
    <div class="code-block">
      <pre>{children ?? <Text>{text}</Text>}</pre>
      <CopyButton text={text} />
    </div>
  );
}

/** A short command or value within a line, with its copy button. */
export function Snippet({ text }: { text: string }): VNode {
  return (
    <span class="snippet">
      <Text mono>{text}</Text>
      <CopyButton text={text} />
    </span>
  );
}

/** One of the product's own commands, as this installation runs it. */
export function OwnCommand({ name }: { name: string }): VNode {
  return <Snippet text={`${health.value?.command ?? PRODUCT} ${name}`} />;
}
