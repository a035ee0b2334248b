import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { formatCount } from "#dashboard/text/format.ts";
import { t } from "#dashboard/text/language.ts";

interface CappedProps<Item> {
  items: Item[];
  /** How many to show at first, and to add at each click. */
  step: number;
  children(shown: Item[]): ComponentChildren;
}

/** The start of a list that may be long, with a button that says how much it hides. */
export function Capped<Item>({ items, step, children }: CappedProps<Item>): VNode {
  const most = useSignal(step);
  const hidden = items.length - most.value;
  return (
    <>
      {children(items.slice(0, most.value))}
      {hidden > 0 && (
        <button type="button" class="quiet more" onClick={() => (most.value += step)}>
          {t({ en: "Show more ({count} left)", zh: "显示更多（还有 {count} 项）" }, { count: formatCount(hidden) })}
        </button>
      )}
    </>
  );
}
