import type { Cell, TypedCell } from '../cells.js';

/** A string is written as text, whatever it looks like. */
export type WrittenCell = Cell | TypedCell;

/** A table to write, a row at a time. */
export interface Worksheet {
  count: number;
  width: number;
  row(index: number): WrittenCell[];
}

export function shownCell(cell: WrittenCell): Cell {
  return typeof cell === 'object' ? cell.shown : cell;
}
