import type { Cell } from '../cells.js';

/** A table to write, a row at a time. */
export interface Worksheet {
  count: number;
  width: number;
  row(index: number): Cell[];
}
