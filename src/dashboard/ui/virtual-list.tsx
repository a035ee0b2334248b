import "./virtual-list.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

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
  /** Whenever `holdFor` changes, by how many rows to scroll so that those in view keep their place. */
  hold?(inView: Item[], before: Item[], after: Item[]): number;
  holdFor?: unknown;
  onViewport?(viewport: Viewport): void;
}

const SPARE_ROWS = 6;

/** A table of any length that draws only the rows in view. They share one height, and `--columns` lays them out. */
export function VirtualList<Item>(props: VirtualListProps<Item>): VNode {
  const { items, rowHeight, reveal, scrollTo } = props;
  const scroller = useRef<HTMLElement>(null);
  const topRow = useRef(0);
  const [, redraw] = useState({});
  const height = useSignal(innerHeight);
  const rowsInView = Math.ceil(height.value / rowHeight);

  // Worked out before drawing, so that the rows in view keep their elements, and with them the focus.
  const drawn = useRef(items);
  const shift = useMemo(() => {
    const inView = drawn.current.slice(topRow.current, topRow.current + rowsInView);
    const rows = props.hold?.(inView, drawn.current, items) ?? 0;
    topRow.current = Math.max(0, topRow.current + rows);
    return { rows };
  }, [props.holdFor]);
  drawn.current = items;

  const start = Math.max(0, Math.min(topRow.current, items.length) - SPARE_ROWS);
  const rowsDrawn = rowsInView + SPARE_ROWS + Math.min(topRow.current, SPARE_ROWS);

  const measure = (): void => {
    const top = scroller.current?.scrollTop ?? 0;
    const row = Math.floor(top / rowHeight);
    if (row !== topRow.current) redraw({});
    topRow.current = row;
    props.onViewport?.({ top, end: row + rowsDrawn });
  };

  useLayoutEffect(() => {
    if (shift.rows === 0) return;
    scroller.current?.scrollBy(0, shift.rows * rowHeight);
    measure();
  }, [shift]);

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
