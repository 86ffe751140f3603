/** Guesses what a column holds. */
import { lazy } from '../../../base/lazy.js';
import type { ColumnType } from '../table.js';
import type { Column, Notation } from './columns.js';
import type { Side } from './money.js';
import { COMMA, WORD } from './numerals.js';

export interface Guess extends Notation {
  type: Exclude<ColumnType, 'ignore'>;
  minus?: Side;
  /** A sample of its cells that have a value, and those of them that are no number in its unit. */
  texts: string[];
  nonNumeric: string[];
}

/** A table of bare numbers needs none of what reads words. */
export const loadWorded = lazy(() => import('./worded.js'));

export async function guessType(column: Column, pointsElsewhere = false): Promise<Guess> {
  const rows = column.sample();
  if (column.counts[WORD] + column.counts[COMMA] > 0) {
    return (await loadWorded(column.signal)).guessWorded(column, rows, pointsElsewhere);
  }
  return { type: 'number', texts: rows.map((row) => column.text(row)), nonNumeric: [] };
}
