import { MAX_SAMPLE_WEIGHT } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { readColumns } from '../../features/table/infer/columns.js';
import { resolveDecimalMarks } from '../../features/table/infer/decimal-marks.js';
import { Missing } from '../../features/table/infer/missing.js';
import { guessType } from '../../features/table/infer/types.js';
import { tableError } from '../../features/table/messages.js';
import type { DecimalMark, Table } from '../../features/table/table.js';
import { isSampleWeight } from '../examples/fields.js';
import { modelError } from '../messages.js';

export async function readSampleWeights(
  given: ArrayLike<number>,
  rows: number,
  signal?: AbortSignal,
): Promise<Float64Array> {
  if (given.length !== rows) {
    throw modelError('wrongSampleWeightCount', { weights: given.length, rows });
  }
  const weights = new Float64Array(rows);
  await inBlocks(rows, 1, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      if (!isSampleWeight(given[row])) {
        throw modelError('invalidSampleWeight', {
          row,
          value: given[row],
          limit: MAX_SAMPLE_WEIGHT,
        });
      }
      weights[row] = given[row];
    }
  });
  return weights;
}

/** Reads a column as a feature's numbers are read. `decimal` is the mark of the table's features. */
export async function readWeightColumn(
  table: Table,
  index: number,
  decimal?: DecimalMark,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const [column] = await readColumns(table, [index], new Missing(), { signal });
  await column.readQuantities(guessType(column, false).unit, signal);
  resolveDecimalMarks([column], [decimal]);
  const row = column.values.findIndex((value) => !isSampleWeight(value));
  if (row >= 0) {
    throw tableError('invalidWeightCell', { ...table.cite(row, index), limit: MAX_SAMPLE_WEIGHT });
  }
  return column.values;
}
