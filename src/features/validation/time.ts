/** The option `time`, which puts the examples in order. */
import { knnError } from '../../base/error.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import { isList } from '../../model/input/read-rows.js';
import type { Model } from '../../model/model.js';
import type { Run } from '../../model/run.js';
import { toCell } from '../table/cells.js';
import { readDates } from '../table/columns/date.js';
import { columnNames, otherCellAt } from '../table/example-cells.js';
import { looksLikeDate } from '../table/infer/dates.js';
import { Missing } from '../table/infer/missing.js';
import { numberIn } from '../table/infer/quantities.js';
import { tableOfStrings } from '../table/readers/records.js';
import { cellText } from '../table/table.js';
import { checkFolds, USUAL_FOLDS, type Split } from './folds.js';
import { validationError } from './messages.js';

/** A column's name, or per example a number, a `Date` or a date as text. */
export type Time = string | ArrayLike<number | Date | string>;

/** Numbers as they are, and dates in days. NaN for any other. */
async function readTimes(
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
  if (!texts.slice(0, 1000).some(looksLikeDate)) {
    return Float64Array.from(texts, (text) => (text ? numberIn(text) : NaN));
  }
  const rules = {
    missing: new Missing(examples.schema?.missing),
    chosen: table?.origin.options?.dayFirst,
  };
  return (await readDates(tableOfStrings(texts, name), 0, rules, signal)).values;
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
    return readTimes(model, Array.from(time), 'time', signal);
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
  return readTimes(model, Array.from(rows, cellAt), time, signal);
}

/**
 * As scikit-learn's TimeSeriesSplit: per row, its block. There is one more block than there are folds, and the first takes what is left over.
 * Rows of one time stay in one block, so there may be fewer.
 */
export function timeBlocks(
  times: Float64Array,
  folds: number,
): { blocks: Uint32Array; sizes: number[] } {
  const order = times.toSorted();
  const step = Math.max(1, Math.floor(times.length / (folds + 1)));
  const cuts = Array.from(
    { length: folds },
    (_, fold) => order[times.length - (folds - fold) * step],
  );
  const starts = [...new Set(cuts)].filter((cut) => cut > order[0]);
  // Where most rows share the first time, the others still make a fold.
  if (starts.length === 0 && order.at(-1)! > order[0]) {
    starts.push(order.find((each) => each > order[0])!);
  }
  const sizes = new Array<number>(starts.length + 1).fill(0);
  const blocks = Uint32Array.from(
    times,
    (each) => starts.findLastIndex((start) => start <= each) + 1,
  );
  for (const block of blocks) sizes[block]++;
  return { blocks, sizes };
}

export async function timeSplit({ model, call }: Run, time: Time, folds?: number): Promise<Split> {
  const { examples } = model;
  if (folds !== undefined) checkFolds(folds, examples.size);
  const rows = await examples.cells.rows(call.signal);
  const times = await timesOf(model, time, rows, call.signal);
  const lacking = times.findIndex((each) => !Number.isFinite(each));
  if (lacking >= 0) throw validationError('missingTime', { id: examples.fields.id[rows[lacking]] });
  const { blocks, sizes } = timeBlocks(times, folds ?? USUAL_FOLDS.large);
  if (sizes.length < 2) throw validationError('oneTime');
  const foldOf = new Uint32Array(examples.cells.count);
  rows.forEach((row, i) => (foldOf[row] = blocks[i]));
  return { foldOf, folds: sizes.length - 1, heldOut: rows.length - sizes[0], ordered: true };
}
