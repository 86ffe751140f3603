import { inBlocks } from '../../tasks/pace.js';
import { checkSize } from '../limits.js';
import { quote } from '../quote.js';
import { uniqueNames } from './layout.js';
import type { Note } from './notes.js';
import { Table, type Cell, type DecimalMark } from './table.js';

export function toCell(value: unknown): Cell {
  if (typeof value === 'number' || typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** The columns are all keys, in order of first appearance. A record that lacks one has an empty cell. */
export async function tableOfRecords(
  records: readonly unknown[],
  signal?: AbortSignal,
  decimal?: DecimalMark,
): Promise<Table> {
  if (records.length === 0)
    throw new RangeError('The table is empty; expected at least one record.');
  const columnOf = new Map<string, number>();
  const rows: Cell[][] = [];
  await inBlocks(
    records.length,
    8 * Object.keys(records[0] ?? {}).length,
    { signal },
    (start, end) => {
      for (let i = start; i < end; i++) {
        const record = records[i];
        if (typeof record !== 'object' || record === null || Array.isArray(record)) {
          throw new TypeError(
            `Record ${i + 1} is ${quote(record)}; expected an object with a value per column.`,
          );
        }
        const row = new Array<Cell>(columnOf.size).fill('');
        for (const [key, value] of Object.entries(record)) {
          if (!columnOf.has(key)) {
            columnOf.set(key, columnOf.size);
            checkSize(records.length, columnOf.size);
          }
          row[columnOf.get(key)!] = toCell(value);
        }
        rows.push(row);
      }
    },
  );
  for (const row of rows) while (row.length < columnOf.size) row.push('');
  const notes: Note[] = [];
  const columns = uniqueNames(
    Array.from(columnOf.keys(), (key) => key.trim()),
    notes,
  );
  return new Table(columns, rows, {
    positions: rows.map((_, i) => i + 1),
    unit: 'Record',
    hasHeader: true,
    decimal,
    notes,
  });
}
