/** Cells and tables for the formats that hold values, and not lines of text. */
import type { Cell, Cells } from '../cells.js';
import { tableError } from '../messages.js';
import type { Note } from '../notes.js';
import { Table, uniqueNames, type FoundGrid } from '../table.js';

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
