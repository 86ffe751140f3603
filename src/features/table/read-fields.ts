import { lazy } from '../../base/lazy.js';
import { MAX_SAMPLE_WEIGHT } from '../../base/limits.js';
import { isSampleWeight, type Fields, type JsonTexts } from '../../model/examples/fields.js';
import type { Schema } from '../../model/examples/schema.js';
import { payloadTextsOf } from '../../model/input/read-fields.js';
import { readColumns } from './infer/columns.js';
import { resolveDecimalMarks } from './infer/decimal-marks.js';
import { Missing } from './infer/missing.js';
import { guessType } from './infer/types.js';
import { tableError } from './messages.js';
import type { NumberSpec } from './plugin.js';
import { cellText, type DecimalMark, type Table } from './table.js';

const loadGroupsAndTimes = lazy(() => import('./groups-and-times.js'));

/** The fields of the table that is being fitted. Its schema then remembers how its times were read. */
export async function readOwnFields(
  table: Table,
  schema: Schema,
  chosen?: boolean,
  signal?: AbortSignal,
): Promise<Partial<Fields>> {
  if (schema.groups !== undefined && schema.time !== undefined) throw tableError('timeWithGroups');
  return readFieldColumns(
    table,
    schema,
    signal,
    chosen,
    (dayFirst) => (schema.timeDayFirst = dayFirst),
  );
}

/** The fields that the schema takes from columns, as far as this table has those. */
export async function readFieldColumns(
  table: Table,
  schema: Schema,
  signal?: AbortSignal,
  chosen?: boolean,
  remember?: (dayFirst?: boolean) => void,
): Promise<Partial<Fields>> {
  const { keep, sampleWeights, features, groups, time } = schema;
  const { dayFirst, ...held } =
    (groups ?? time) === undefined
      ? {}
      : await (await loadGroupsAndTimes(signal)).readGroupsAndTimes(table, schema, chosen, signal);
  if (dayFirst !== undefined) remember?.(dayFirst);
  const weights = sampleWeights === undefined ? -1 : table.indexOf(sampleWeights);
  const decimal = features.find((column) => 'decimal' in column && column.decimal);
  return {
    ...held,
    payload: keep && (await keptColumns(table, keep, signal)),
    weight:
      weights < 0
        ? undefined
        : await readWeightColumn(table, weights, (decimal as NumberSpec)?.decimal, signal),
  };
}

/** A record of the named columns for each row of a table. Nothing if it has none of those. */
async function keptColumns(
  table: Table,
  names: readonly string[],
  signal?: AbortSignal,
): Promise<JsonTexts | undefined> {
  const columns = names
    .map((name) => [name, table.indexOf(name)] as const)
    .filter(([, column]) => column >= 0);
  const cellAt = (row: number, column: number): unknown => {
    const cell = table.cell(row, column);
    return typeof cell === 'string' ? cellText(cell) : Number.isFinite(cell) ? cell : null;
  };
  const recordAt = (row: number): unknown =>
    Object.fromEntries(columns.map(([name, column]) => [name, cellAt(row, column)]));
  return columns.length > 0 ? payloadTextsOf(table.size, recordAt, signal) : undefined;
}

/** Reads a column as a feature's numbers are read. `decimal` is the mark of the table's features. */
async function readWeightColumn(
  table: Table,
  index: number,
  decimal?: DecimalMark,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const [column] = await readColumns(table, [index], new Missing(), { signal });
  await column.readQuantities(await guessType(column));
  resolveDecimalMarks([column], [decimal]);
  const row = column.values.findIndex((value) => !isSampleWeight(value));
  if (row >= 0) {
    throw tableError('invalidWeightCell', { ...table.cite(row, index), limit: MAX_SAMPLE_WEIGHT });
  }
  return column.values;
}
