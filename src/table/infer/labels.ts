import { inBlocks } from '../../tasks/scheduling.js';
import type { Label } from '../label.js';
import { note, type Note } from '../notes.js';
import { nameKey, type Table } from '../table.js';
import { readCategories } from './categories.js';
import type { Missing } from './missing.js';

export const LABEL_NAMES = ['label', 'class', 'target'];

/** No leading zeros, and few enough digits for a number to hold them. */
const PLAIN_NUMBER = /^[+-]?(0|[1-9]\d{0,14})([.,]\d{1,15})?$/;

/** A classifier has little to learn from more classes than this with only a row or two each. */
const MANY_CLASSES = 20;

export function defaultLabelColumn(table: Table): number {
  const keys = table.columns.map(nameKey);
  const named = LABEL_NAMES.map((name) => keys.indexOf(name)).find((column) => column >= 0);
  if (named !== undefined) return named;
  for (let column = keys.length - 1; column > 0; column--) {
    for (let row = 0; row < table.size; row++) if (table.cell(row, column) !== '') return column;
  }
  return 0;
}

/** The names as numbers, if that loses nothing: `007` stays text, and so do `1.1` and `1.10`. */
function asNumbers(names: string[]): number[] | undefined {
  if (!names.every((name) => PLAIN_NUMBER.test(name) && !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(name))) {
    return undefined;
  }
  const numbers = names.map((name) => Number(name.replace(',', '.')));
  return numbers.every(Number.isInteger) || new Set(numbers).size === numbers.length
    ? numbers
    : undefined;
}

export interface LabelColumn {
  /** One per labelled row. */
  labels: Label[];
  labelled: number[];
  unlabelled: number[];
  notes: Note[];
}

export async function readLabelColumn(
  table: Table,
  column: number,
  missing: Missing,
  matchCase: boolean,
  signal?: AbortSignal,
): Promise<LabelColumn> {
  const { names, codes, notes } = (await readCategories(
    table,
    column,
    { missing, matchCase, limit: Infinity },
    signal,
  ))!;
  const name = table.columns[column];
  const labelled: number[] = [];
  const unlabelled: number[] = [];
  await inBlocks(codes.length, 1, { signal }, (start, end) => {
    for (let row = start; row < end; row++) (codes[row] < 0 ? unlabelled : labelled).push(row);
  });

  if (names.length > Math.max(MANY_CLASSES, labelled.length / 3)) {
    notes.push(note('manyClasses', name, names.length));
  }
  if (names.length === 1) notes.push(note('oneClass', name));
  // Records have types of their own, so 1 stays a number and "1" stays text.
  const numbers = table.origin.unit === 'Record' ? undefined : asNumbers(names);
  if (numbers) notes.push(note('numericLabels', name));
  const labelOf = (row: number): Label => {
    const cell = table.cell(row, column);
    return typeof cell === 'number' ? cell : (numbers ?? names)[codes[row]];
  };
  const labels = new Array<Label>(labelled.length);
  await inBlocks(labels.length, 4, { signal }, (start, end) => {
    for (let i = start; i < end; i++) labels[i] = labelOf(labelled[i]);
  });
  return { labels, labelled, unlabelled, notes };
}
