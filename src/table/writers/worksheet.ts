import type { Cell, TypedCell } from '../cells.js';

/** A string is written as text, whatever it looks like. */
export type WrittenCell = Cell | TypedCell;

/** A table to write, a row at a time. */
export interface Worksheet {
  count: number;
  width: number;
  row(index: number): WrittenCell[];
}

/** A number with no format keeps the digits that a narrow column would hide. */
export function shownCell(cell: WrittenCell): Cell {
  if (typeof cell !== 'object') return cell;
  return typeof cell.value === 'number' && !cell.format ? cell.value : cell.shown;
}
