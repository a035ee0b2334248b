import type { ComponentChildren, VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import type { Phrase } from "#model/language.ts";
import { Boundary } from "./states.tsx";

export interface Column<Row> {
  title: Phrase;
  cell: (row: Row) => ComponentChildren;
  /** `fit` is as narrow as its content, `number` is that and right-aligned, and `fill` takes the rest, cut to fit. */
  size?: "fit" | "number" | "fill";
  /** Left out at phone width. */
  wideOnly?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row, index: number) => string | number;
}

function classOf({ size = "", wideOnly }: { size?: string; wideOnly?: boolean }): string {
  return wideOnly ? `${size} wide-only` : size;
}

function Cell<Row>({ column, row }: { column: Column<Row>; row: Row }): VNode {
  return <>{column.cell(row)}</>;
}

export function Table<Row>({ label, columns, rows, keyOf }: TableProps<Row>): VNode {
  return (
    <table class="table" aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={t(column.title)} scope="col" class={classOf(column)}>
              {t(column.title)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf(row, index)}>
            {columns.map((column) => (
              <td key={t(column.title)} class={classOf(column)}>
                <Boundary>
                  <Cell column={column} row={row} />
                </Boundary>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
