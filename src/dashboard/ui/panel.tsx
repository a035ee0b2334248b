import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { Boundary } from "./states.tsx";

interface HeadedProps {
  title: string;
  /** A few muted words beside the title. */
  hint?: ComponentChildren;
  /** Links or buttons at the far end. */
  actions?: ComponentChildren;
}

export function PageHeader({ title, hint, actions }: HeadedProps): VNode {
  return (
    <header class="page-header row">
      <h1>{title}</h1>
      {hint && <span class="muted">{hint}</span>}
      {actions && <div class="row push">{actions}</div>}
    </header>
  );
}

interface PanelProps extends HeadedProps {
  /** No padding, for a table or list that reaches the edges. */
  flush?: boolean;
  children: ComponentChildren;
}

/** A region named by its title. A fault inside it stays inside it. */
export function Panel({ title, hint, actions, flush, children }: PanelProps): VNode {
  const id = useId();
  return (
    <section class="panel" aria-labelledby={id}>
      <header class="row">
        <h2 id={id}>{title}</h2>
        {hint && <span class="muted small">{hint}</span>}
        {actions && <div class="row push small">{actions}</div>}
      </header>
      <div class={flush ? "panel-body" : "panel-body padded stack"}>
        <Boundary>{children}</Boundary>
      </div>
    </section>
  );
}

/** Names and values in two aligned columns. A pair with no value is left out. */
export function Facts({ items }: { items: [name: string, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {items.map(
        ([name, value]) =>
          (value || value === 0) && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Panels that scroll beside a list, and fill its height. */
export function Beside({ children }: { children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="stack beside" tabIndex={0}>
      {children}
    </div>
  );
}
