import "./picker.css";
import type { ComponentChildren, VNode } from "preact";
import { setQuery } from "#dashboard/data/query.ts";
import { movingKeys, useKeys } from "./keys.ts";
import { Beside } from "./panel.tsx";
import { Boundary } from "./states.tsx";
import { Text } from "./text.tsx";
import { VirtualList } from "./virtual-list.tsx";

interface PickerProps<Item> {
  label: string;
  /** Sets `--picker-width` and the list's `--columns`. */
  class: string;
  items: Item[];
  chosen: Item;
  head: string[];
  title(item: Item): ComponentChildren;
  subtitle(item: Item): string;
  /** The cells after the first. */
  cells(item: Item): ComponentChildren;
  /** The panels that show the chosen item. */
  children: ComponentChildren;
}

function Cells<Item>({ item, chosen, title, subtitle, cells }: PickerProps<Item> & { item: Item }): VNode {
  return (
    <>
      <td>
        <button type="button" aria-current={item === chosen} tabIndex={item === chosen ? 0 : -1}>
          <span class="cut">{title(item)}</span>
          <span class="muted small">
            <Text cut>{subtitle(item)}</Text>
          </span>
        </button>
      </td>
      {cells(item)}
    </>
  );
}

/** A list beside its chosen item, whose `id` is kept in the address. */
export function Picker<Item extends { id: string }>(props: PickerProps<Item>): VNode {
  const { items, chosen } = props;
  const index = items.indexOf(chosen);
  useKeys(movingKeys((by) => setQuery({ id: (items[index + by] ?? chosen).id }, { replace: true })));
  return (
    <div class={`picker fills ${props.class}`}>
      <div class="panel">
        <VirtualList
          label={props.label}
          class="picks grow"
          items={items}
          rowHeight={46}
          head={props.head.map((word) => (
            <th key={word} class="cut">
              {word}
            </th>
          ))}
          row={(item) => (
            <tr key={item.id} class={item === chosen ? "chosen" : undefined} onClick={() => setQuery({ id: item.id })}>
              <Boundary>
                <Cells {...props} item={item} />
              </Boundary>
            </tr>
          )}
          reveal={index}
          revealFor={chosen.id}
        />
      </div>
      <Beside key={chosen.id}>{props.children}</Beside>
    </div>
  );
}
