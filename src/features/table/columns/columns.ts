import type { CallOptions } from '../../../base/call.js';
import { lazy } from '../../../base/lazy.js';
import { checkSize } from '../../../base/limits.js';
import type { Matrix } from '../../../base/matrix.js';
import { inBlocks } from '../../../base/scheduling.js';
import { lengthOf } from '../../../model/examples/column-types.js';
import type { Fields } from '../../../model/examples/fields.js';
import { readRows } from '../../../model/input/read-rows.js';
import type { ColumnCells, ColumnParser } from './column-type.js';
import { numberParser } from './number.js';

/** Nearly every table has numbers. The other parsers load with the first column that needs them. */
const PARSERS = {
  number: async () => numberParser,
  category: lazy(async () => (await import('./category.js')).categoryParser),
  date: lazy(async () => (await import('./date.js')).dateParser),
  vector: lazy(async () => (await import('./vector.js')).vectorParser),
  text: lazy(async () => (await import('./text.js')).textParser),
};

/** What a column was read as. `ordinal` is the steps of a scale, as one number. */
export type FeatureKind = keyof typeof PARSERS | 'ordinal';

/** Nothing for a type that a table cannot hold. */
export function parserOf(type: string, signal?: AbortSignal): Promise<ColumnParser> | undefined {
  return PARSERS[type as keyof typeof PARSERS]?.(signal);
}

/** Lays columns side by side, in the narrowest type that holds them. */
export async function joinColumns(
  columns: ColumnCells[],
  count: number,
  call: CallOptions,
): Promise<Matrix> {
  const lengths = columns.map(({ spec }) => lengthOf(spec));
  const dimensions = lengths.reduce((a, b) => a + b);
  checkSize(count, dimensions);
  if (columns.length === 1) {
    return readRows({ data: columns[0].cells, dimensions }, dimensions, call, true);
  }
  const data = new Float64Array(count * dimensions);
  await inBlocks(count, dimensions, call, (start, end) => {
    for (let c = 0, offset = 0; c < columns.length; offset += lengths[c++]) {
      const [{ cells }, length] = [columns[c], lengths[c]];
      for (let row = start; row < end; row++) {
        for (let j = 0; j < length; j++) {
          data[row * dimensions + offset + j] = cells[row * length + j];
        }
      }
    }
  });
  return readRows({ data, dimensions }, dimensions, { signal: call.signal }, true);
}

/** Per row, its values in the raw columns. Nothing if there are none. */
export function joinRaw(columns: ColumnCells[]): Fields['raw'] {
  const lists = columns.flatMap(({ raw }) => (raw ? [raw] : []));
  return lists[0]?.map((_, row) => lists.map((values) => values[row]));
}
