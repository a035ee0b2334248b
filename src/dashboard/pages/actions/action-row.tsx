import { Component, type ComponentChildren, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Link } from "wouter-preact";
import { ActionSentence } from "#dashboard/actions/action-sentence.tsx";
import type { Choice } from "#dashboard/actions/filter-bar.tsx";
import { actionLink } from "#dashboard/actions/links.ts";
import { ActionVerdict, Outcome } from "#dashboard/actions/outcome.tsx";
import { type FIELDS, sayPrincipal } from "#dashboard/actions/words.ts";
import { setQuery } from "#dashboard/data/query.ts";
import { Boundary } from "#dashboard/ui/states.tsx";
import { Text } from "#dashboard/ui/text.tsx";
import { Time } from "#dashboard/ui/time.tsx";
import type { ActionSummary } from "#model/action.ts";

interface ColumnDefinition {
  name: keyof typeof FIELDS;
  cell(action: ActionSummary): ComponentChildren;
  /** The filter that a click on the cell toggles. */
  filter?(action: ActionSummary): [Choice, string];
}

export const COLUMNS: ColumnDefinition[] = [
  { name: "time", cell: (action) => <Time at={action.created_at} /> },
  {
    name: "verdict",
    cell: (action) => <ActionVerdict action={action} />,
    filter: ({ decision }) => ["verdict", decision.would ?? decision.action],
  },
  {
    name: "action",
    cell: (action) => (
      <Link href={actionLink(action.action_id)} class="plain cut">
        <ActionSentence action={action} />
      </Link>
    ),
  },
  {
    name: "status",
    cell: (action) => <Outcome action={action} />,
    filter: ({ resolution, status }) =>
      resolution && status !== "failed" ? ["resolution", resolution] : ["status", status],
  },
  { name: "tool", cell: ({ tool }) => <Text cut>{tool}</Text>, filter: ({ tool }) => ["tool", tool] },
  { name: "agent", cell: ({ agent }) => <Text cut>{agent}</Text>, filter: ({ agent }) => ["agent", agent] },
  {
    name: "principal",
    cell: ({ principal }) => <Text cut>{sayPrincipal(principal)}</Text>,
    filter: ({ principal }) => ["principal", principal.id],
  },
];

function toggleFilter([name, value]: [Choice, string]): void {
  setQuery({ [name]: new URLSearchParams(location.search).get(name) === value ? undefined : value });
}

interface RowProps {
  action: ActionSummary;
  /** True for the row that the arrow keys are on. */
  current: boolean;
}

function Cells({ action }: { action: ActionSummary }): VNode[] {
  return COLUMNS.map(({ name, cell, filter }) => (
    <td key={name} data-column={name}>
      {filter ? (
        // The filter bar does the same for the keyboard, so Tab goes from row to row.
        <button type="button" tabIndex={-1} onClick={() => toggleFilter(filter(action))}>
          {cell(action)}
        </button>
      ) : (
        cell(action)
      )}
    </td>
  ));
}

function Row({ action, current }: RowProps): VNode {
  const row = useRef<HTMLTableRowElement>(null);
  useLayoutEffect(() => {
    if (current) row.current?.querySelector("a")?.focus({ preventScroll: true });
  }, [current]);
  return (
    <tr ref={row}>
      <Boundary>
        <Cells action={action} />
      </Boundary>
    </tr>
  );
}

/** Drawn again only when its action changes, so that scrolling and new rows leave it alone. */
export class ActionRow extends Component<RowProps> {
  override shouldComponentUpdate({ action, current }: RowProps): boolean {
    return action !== this.props.action || current !== this.props.current;
  }

  render(props: RowProps): VNode {
    return <Row {...props} />;
  }
}
