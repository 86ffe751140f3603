import type { ColumnCells } from './columns/column-type.js';
import { lengthOf } from './columns/columns.js';
import type { CallOptions } from '../../base/call.js';
import { checkSize } from '../../base/limits.js';
import type { Matrix } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { readRows } from '../../model/input/read-rows.js';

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
