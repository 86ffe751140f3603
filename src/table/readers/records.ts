import { knnError } from '../../errors/error.js';
import { checkSize } from '../../errors/limits.js';
import { inBlocks } from '../../tasks/scheduling.js';
import { listedCells, type Cell } from '../cells.js';
import { uniqueNames } from '../layout.js';
import type { Note } from '../notes.js';
import { nameKey, Table, type DecimalMarks } from '../table.js';

export function toCell(value: unknown): Cell {
  if (typeof value === 'number' || typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** The columns are all keys, in order of first appearance. A record that lacks one has an empty cell. */
export async function tableOfRecords(
  records: readonly unknown[],
  signal?: AbortSignal,
  marks: DecimalMarks = {},
): Promise<Table> {
  if (records.length === 0) {
    throw knnError('emptyTable');
  }
  const keys: string[] = [];
  const columnOf = new Map<string, number>();
  const firstSpelling = new Map<string, string>();
  /** Another spelling of a known key is the same column, unless one record has both. */
  const addKey = (key: string, record: object): number => {
    const known = firstSpelling.get(nameKey(key));
    const column =
      known !== undefined && !Object.hasOwn(record, known)
        ? columnOf.get(known)!
        : keys.push(key) - 1;
    checkSize(records.length, keys.length);
    firstSpelling.set(nameKey(key), known ?? key);
    columnOf.set(key, column);
    return column;
  };
  const rows: Cell[][] = [];
  await inBlocks(
    records.length,
    8 * Object.keys(records[0] ?? {}).length,
    { signal },
    (start, end) => {
      for (let i = start; i < end; i++) {
        const record = records[i];
        if (typeof record !== 'object' || record === null || Array.isArray(record)) {
          throw knnError('invalidRecord', { position: i + 1, value: record });
        }
        const row = new Array<Cell>(keys.length).fill('');
        for (const [key, value] of Object.entries(record)) {
          row[columnOf.get(key) ?? addKey(key, record)] = toCell(value);
        }
        rows.push(row);
      }
    },
  );
  const notes: Note[] = [];
  const columns = uniqueNames(
    keys.map((key) => key.trim()),
    notes,
  );
  return new Table(
    columns,
    rows.map((_, row) => row),
    { cells: listedCells(rows), unit: 'Record', hasHeader: true, ...marks, notes },
  );
}
