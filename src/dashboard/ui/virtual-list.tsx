import "./virtual-list.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Viewport {
  /** Pixels scrolled. */
  top: number;
  /** The index after the last row that is drawn. */
  end: number;
}

interface VirtualListProps<Item> {
  label: string;
  class: string;
  items: Item[];
  rowHeight: number;
  /** Draws one `<tr>`, with a key. */
  row(item: Item, index: number): ComponentChildren;
  /** The `<th>` cells, which stay in view. */
  head: ComponentChildren;
  /** Drawn over the rows, and scrolls with them. */
  overlay?: ComponentChildren;
  /** The row to bring into view whenever `revealFor` changes. */
  reveal?: number;
  revealFor?: string;
  /** Where to scroll whenever this object changes. */
  scrollTo?: { top: number };
  onViewport?(viewport: Viewport): void;
}

const SPARE_ROWS = 6;

/** A table of any length that draws only the rows in view. They share one height, and `--columns` lays them out. */
export function VirtualList<Item>(props: VirtualListProps<Item>): VNode {
  const { items, rowHeight, reveal, scrollTo } = props;
  const scroller = useRef<HTMLElement>(null);
  const topRow = useSignal(0);
  const height = useSignal(innerHeight);
  const start = Math.max(0, Math.min(topRow.value, items.length) - SPARE_ROWS);
  const rowsDrawn = Math.ceil(height.value / rowHeight) + SPARE_ROWS + Math.min(topRow.value, SPARE_ROWS);

  const measure = (): void => {
    const top = scroller.current?.scrollTop ?? 0;
    topRow.value = Math.floor(top / rowHeight);
    props.onViewport?.({ top, end: topRow.value + rowsDrawn });
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      height.value = entry?.contentRect.height ?? innerHeight;
    });
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (scrollTo) scroller.current?.scrollTo(scrollTo);
    measure();
  }, [scrollTo]);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || reveal === undefined || reveal < 0) return;
    const top = reveal * rowHeight;
    const [least, most] = [top + 3 * rowHeight - box.clientHeight, top];
    const nearest = Math.min(Math.max(box.scrollTop, least), most);
    // A step keeps its neighbours still, and a jump shows what came before its row.
    const isJump = Math.abs(nearest - box.scrollTop) > 3 * rowHeight;
    box.scrollTop = isJump ? top - box.clientHeight * 0.65 : nearest;
    measure();
  }, [props.revealFor]);

  const body = { height: `${items.length * rowHeight}px`, paddingTop: `${start * rowHeight}px` };
  return (
    <section ref={scroller} class={`virtual ${props.class}`} style={{ "--row": `${rowHeight}px` }} onScroll={measure}>
      <table aria-label={props.label} aria-rowcount={items.length + 1}>
        <thead>
          <tr>{props.head}</tr>
        </thead>
        <tbody style={body}>
          {items.slice(start, start + rowsDrawn).map((item, at) => props.row(item, start + at))}
        </tbody>
      </table>
      {props.overlay}
    </section>
  );
}
