/** The option `time`, which puts the examples in order. */
import { knnError } from '../../base/error.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { isList } from '../../model/input/read-rows.js';
import type { Model } from '../../model/model.js';
import { toCell } from '../table/readers/values.js';
import { columnNames, otherCellAt } from '../table/example-cells.js';
import { readTimes } from '../table/groups-and-times.js';
import { tableOfStrings } from '../table/readers/records.js';
import { cellText } from '../table/table.js';
import { validationError } from './messages.js';

/** A column's name, or per example a number, a `Date` or a date as text. */
export type Time = string | ArrayLike<number | Date | string>;

/** Numbers as they are, and dates in days. NaN for any other. */
async function timesIn(
  { examples, table }: Model,
  cells: unknown[],
  name: string,
  signal?: AbortSignal,
): Promise<Float64Array> {
  if (cells.every((cell) => typeof cell === 'number')) return Float64Array.from(cells);
  const texts: string[] = [];
  await forEachInBlocks(cells.length, 64, { signal }, (i) =>
    texts.push(cellText(toCell(cells[i]))),
  );
  const own = tableOfStrings(texts, name);
  return (await readTimes(own, 0, examples.schema, table?.origin.options?.dayFirst, signal)).values;
}

/** The time of each of `rows`, which are the examples in order of id. NaN where one has none. */
export async function timesOf(
  model: Model,
  time: Time,
  rows: Uint32Array,
  signal?: AbortSignal,
): Promise<Float64Array> {
  if (typeof time !== 'string') {
    if (!isList(time) || time.length !== rows.length) {
      throw knnError('invalidOption', { name: 'time', value: time, expected: 'times' });
    }
    return timesIn(model, Array.from(time), 'time', signal);
  }
  const { cells, encoding } = model.examples;
  const j = encoding.features.findIndex(({ name }) => name === time);
  const { oneHot, values, raw } = encoding.features[j] ?? {};
  const columns = columnNames(model);
  if (j < 0 && !columns.includes(time) && (model.table?.indexOf(time) ?? -1) < 0) {
    throw validationError('unknownTime', { column: time, columns });
  }
  const cellAt = (row: number): unknown => {
    if (j < 0) return otherCellAt(model, row, time);
    const cell = cells.data[row * cells.dimensions + j];
    return oneHot ? values![cell] : raw === undefined ? cell : model.examples.fields.raw![row][raw];
  };
  return timesIn(model, Array.from(rows, cellAt), time, signal);
}
