/** NumPy's arrays. The first axis is the rows, and all the others make up a row. */
import { parse } from 'npyjs';
import { checkTableSize } from '../../../base/limits.js';
import type { Cell } from '../cells.js';
import { namedTable, toCell } from './values.js';
import { formatError } from './messages.js';
import type { Read } from './reader.js';
import { startOf } from './text.js';

/** Numbers and booleans, little-endian. The library would misread other types, or fail on them. */
const PLAIN_TYPE = /^[<|](b1|[iu][1248]|f[248])$/;

export const read: Read<Uint8Array> = async (bytes) => {
  const damaged = (): Error => formatError('damagedFile', { format: 'npy' });
  const [, type] = /'descr':\s*('[^']*'|\[)/.exec(startOf(bytes)) ?? [];
  if (!type) throw damaged();
  if (!PLAIN_TYPE.test(type.slice(1, -1))) {
    throw formatError('unsupportedArray', {
      type: type === '[' ? 'structured' : type.slice(1, -1),
    });
  }
  let array: ReturnType<typeof parse>;
  try {
    array = parse(new Uint8Array(bytes).buffer);
  } catch {
    throw damaged();
  }
  const data = array.data as unknown as ArrayLike<unknown>;
  const [count = 1, ...axes] = array.shape;
  const width = axes.reduce((product, length) => product * length, 1);
  if (
    ![count, ...axes].every((length) => Number.isInteger(length) && length >= 0) ||
    count * width !== data.length
  ) {
    throw damaged();
  }
  checkTableSize(count, width);
  // In Fortran's order the first axis runs fastest, so the others come reversed.
  const fortranOffset = (column: number): number => {
    let [offset, rest] = [0, column];
    for (const length of axes.toReversed()) {
      [offset, rest] = [offset * length + (rest % length), Math.floor(rest / length)];
    }
    return offset * count;
  };
  const offsets = array.fortranOrder
    ? Array.from({ length: width }, (_, column) => fortranOffset(column))
    : undefined;
  const at = (row: number, column: number): Cell =>
    column < width ? toCell(data[offsets ? row + offsets[column] : row * width + column]) : '';
  const names = Array<string>(width).fill('');
  return namedTable(names, { cells: { count, at }, unit: 'Row', hasHeader: false });
};
