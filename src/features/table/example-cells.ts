/** An example's cells by column name, whether they are features or not. */
import { rowAt, type Numbers } from '../../base/matrix.js';
import {
  descriptorOf,
  lengthOf,
  nearestCode,
  valuesOf,
  type ColumnSpec,
} from '../../model/examples/column-types.js';
import type { RecordCells } from '../../model/examples/encoding.js';
import type { Schema } from '../../model/examples/schema.js';
import type { Model } from '../../model/model.js';
import type { Cell } from './cells.js';
import { toCell } from './readers/values.js';
import { DAY_MS } from './plugin.js';
import { nameKey, type TableRecord } from './table.js';

/** The columns that the model knows, less the label. One that is no feature is known only with its table, or if it is kept. */
export function columnNames({ examples: { schema }, table }: Model): readonly string[] {
  const names =
    table?.columns ??
    new Set([...(schema?.features.map(({ name }) => name) ?? []), ...(schema?.keep ?? [])]);
  return [...names].filter((name) => name !== schema?.label);
}

function cellIn(record: unknown, column: string): Cell | undefined {
  if (typeof record !== 'object' || record === null) return undefined;
  const key = Object.hasOwn(record, column)
    ? column
    : Object.keys(record).find((name) => nameKey(name) === nameKey(column));
  return key === undefined ? undefined : toCell((record as TableRecord)[key]);
}

/** A cell of a column that is no feature: from the fitted table, the added record or the payload. */
export function otherCellAt(
  { examples, table }: Model,
  row: number,
  column: string,
): Cell | undefined {
  const [sourceRow, index] = [examples.sourceRowAt(row), table?.indexOf(column) ?? -1];
  if (sourceRow !== undefined && index >= 0) return table!.cell(sourceRow, index);
  return (
    cellIn(examples.fields.otherCells?.[row], column) ??
    cellIn(examples.frozenPayloadAt(row), column)
  );
}

/** An example's features as a caller would give them. A missing one is `null`. It must be from a table. */
export function recordAt({ examples }: Model, row: number): TableRecord {
  return recordIn(examples, row);
}

/** A known value as a record would give it. */
function valueOf(spec: ColumnSpec, cell: Numbers): TableRecord[string] {
  const values = valuesOf(spec);
  if (values) return values[nearestCode(cell[0], values.length)];
  if (spec.type === 'date') return new Date(Math.round(cell[0] * DAY_MS));
  return spec.type === 'vector' ? cell : cell[0];
}

export function recordIn(records: RecordCells & { schema?: Schema }, row: number): TableRecord {
  const cells = rowAt(records.cells, row);
  let [at, position] = [0, 0];
  return Object.fromEntries(
    records.schema!.features.map((column) => {
      const cell = cells.slice(at, (at += lengthOf(column)));
      if (descriptorOf(column).raw) {
        return [column.name, records.fields!.raw![row][position++] || null];
      }
      return [column.name, Number.isNaN(cell[0]) ? null : valueOf(column, cell)];
    }),
  );
}
