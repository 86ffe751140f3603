/** Columns of typed values. Numbers stay in typed arrays, which the garbage collector need not go through. */
import { toCell, type Cell } from '../cells.js';

export interface StoredColumn {
  /** Rows come in order. Gives how many characters of text it had to write for the value. */
  set(row: number, value: unknown): number;
  at(row: number): Cell;
  list?(row: number): ArrayLike<number> | undefined;
}

export function cellColumn(count: number): StoredColumn {
  let numbers: Float64Array | undefined;
  let texts: (string | undefined)[] | undefined;
  return {
    set(row, value) {
      const cell = toCell(value);
      if (typeof cell === 'number') (numbers ??= new Float64Array(count).fill(NaN))[row] = cell;
      else if (cell !== '') (texts ??= new Array<string>(count))[row] = cell;
      return typeof value === 'object' ? String(cell).length : 0;
    },
    at: (row) => texts?.[row] ?? (numbers && !Number.isNaN(numbers[row]) ? numbers[row] : ''),
  };
}

/** `items` has room for all the lists, end to end. */
export function listColumn(count: number, items: Float32Array | Float64Array): StoredColumn {
  const starts = new Uint32Array(count + 1);
  const present = new Uint8Array(count);
  const list = (row: number): ArrayLike<number> | undefined =>
    present[row] ? items.subarray(starts[row], starts[row + 1]) : undefined;
  return {
    set(row, value) {
      let end = starts[row];
      if (Array.isArray(value)) {
        present[row] = 1;
        for (let i = 0; i < value.length; i++) items[end++] = Number(value[i] ?? NaN);
      }
      starts[row + 1] = end;
      return 0;
    },
    at: (row) => toCell(list(row)),
    list,
  };
}
