import type { CallOptions } from '../../../base/call.js';
import { checkSize } from '../../../base/limits.js';
import type { Matrix } from '../../../base/matrix.js';
import { inBlocks } from '../../../base/scheduling.js';
import { lengthOf, type ColumnSpec } from '../../../model/examples/column-types.js';
import type { Fields } from '../../../model/examples/fields.js';
import { readRows } from '../../../model/input/read-rows.js';
import { categoryParser, ordinalParser } from './category.js';
import type { ColumnCells, ColumnParser } from './column-type.js';
import { dateParser } from './date.js';
import { numberParser } from './number.js';
import { textParser } from './text.js';
import { vectorParser } from './vector.js';

const PARSERS = {
  number: numberParser,
  ordinal: ordinalParser,
  date: dateParser,
  vector: vectorParser,
  category: categoryParser,
  text: textParser,
};

/** What a column was read as. `ordinal` is the steps of a scale, as one number. */
export type FeatureKind = keyof typeof PARSERS;

/** Nothing for a type that a table cannot hold. */
export function parserOf({ type }: Pick<ColumnSpec, 'type'>): ColumnParser<ColumnSpec> | undefined {
  return PARSERS[type as FeatureKind];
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
