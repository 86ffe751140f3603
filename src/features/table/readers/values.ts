/** What the readers of formats other than delimited text share. */
import type { Cell, Cells } from '../cells.js';
import { tableError } from '../messages.js';
import type { Note } from '../notes.js';
import { Table, uniqueNames, type FoundGrid } from '../table.js';
import type { OpenText } from './reader.js';

/** A date at midnight is written without its time. */
export function toCell(value: unknown): Cell {
  if (typeof value === 'number' || typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  if (typeof value === 'bigint') {
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return value.toJSON()?.replace(/(T00:00:00)?\.000Z$/, '') ?? '';
  try {
    const plain = ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
    const flat = Array.isArray(plain) && typeof plain[0] === 'number';
    return JSON.stringify(
      plain,
      flat ? undefined : (_, each: unknown) => (typeof each === 'bigint' ? Number(each) : each),
    );
  } catch {
    throw tableError('nestedTooDeeply');
  }
}

export function listedCells(rows: readonly (readonly Cell[])[]): Cells {
  return {
    count: rows.length,
    width: (row) => rows[row].length,
    at: (row, column) => rows[row][column] ?? '',
  };
}

/** For a format whose names stand apart from its rows. By default every row of cells is a row of the table. */
export function namedTable(
  names: readonly string[],
  grid: FoundGrid & { hasHeader?: boolean },
  rows = Array.from({ length: grid.cells.count }, (_, row) => row),
): Table {
  if (names.length === 0) throw tableError('emptyTable');
  const notes: Note[] = [];
  return new Table(uniqueNames(names, notes), rows, {
    hasHeader: true,
    ...grid,
    header: names,
    notes,
    warnings: [],
  });
}

/**
 * Calls `use` with each line and its number, from 1. A long line is joined only once, so time
 * stays linear.
 */
export async function eachLine(
  { first, rest }: Omit<OpenText, 'again'>,
  use: (line: string, number: number) => void,
): Promise<void> {
  let pending = '';
  let number = 0;
  const consume = (piece: string): void => {
    const lines = piece.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop()!;
    for (const line of lines) use(line, ++number);
  };
  consume(first);
  for await (const piece of rest) consume(piece);
  use(pending, ++number);
}
