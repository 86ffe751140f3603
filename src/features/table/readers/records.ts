/** Tables of values that are already in memory. */
import { checkTableSize } from '../../../base/limits.js';
import { forEachInBlocks } from '../../../base/scheduling.js';
import type { Cell } from '../cells.js';
import { tableOfGrid, type LayoutOptions } from '../layout.js';
import { tableError } from '../messages.js';
import { isListOfStrings } from '../plugin.js';
import { nameKey, type Table } from '../table.js';
import { listedCells, namedTable, toCell } from './values.js';

/**
 * Records that fill a smaller share of the cells have no columns in common, and are refused beyond
 * `SMALL_TABLE` cells.
 */
const MIN_FILL = 0.02;
const SMALL_TABLE = 1e6;

/** The keys of records as columns. A key that the first records lack takes its place among its neighbours. */
class Keys {
  readonly names: string[] = [];
  readonly #columnOf = new Map<string, number>();
  readonly #firstSpelling = new Map<string, string>();
  /** The columns' order as a linked list, whose head is at -1. */
  readonly #next = new Map<number, number | undefined>();

  /** Another spelling of a known key is the same column, unless one record has both. */
  columnOf(key: string, record: object, before: number): number {
    const found = this.#columnOf.get(key);
    if (found !== undefined) return found;
    const known = this.#firstSpelling.get(nameKey(key));
    let column =
      known !== undefined && !Object.hasOwn(record, known) ? this.#columnOf.get(known) : undefined;
    if (column === undefined) {
      column = this.names.push(key) - 1;
      this.#next.set(column, this.#next.get(before)).set(before, column);
    }
    this.#firstSpelling.set(nameKey(key), known ?? key);
    this.#columnOf.set(key, column);
    return column;
  }

  order(): number[] {
    const order: number[] = [];
    for (let column = this.#next.get(-1); column !== undefined; column = this.#next.get(column)) {
      order.push(column);
    }
    return order;
  }
}

/** The columns are the union of the records' keys. A record that lacks one has an empty cell. */
export async function tableOfRecords(
  records: readonly unknown[],
  signal?: AbortSignal,
): Promise<Table> {
  const keys = new Keys();
  const rows: Cell[][] = [];
  let filled = 0;
  const first = Object.values(records[0] ?? {}).slice(0, 1000);
  const cost = first.reduce(
    (sum: number, value) =>
      sum + 8 * (1 + (value instanceof Object ? Number((value as unknown[]).length) || 0 : 0)),
    8,
  );
  await forEachInBlocks(records.length, cost, { signal }, (i) => {
    const record = records[i];
    if (typeof record !== 'object' || record === null || Array.isArray(record)) {
      throw tableError('invalidRecord', { position: i + 1, value: record });
    }
    const row = new Array<Cell>(keys.names.length).fill('');
    let column = -1;
    for (const [key, value] of Object.entries(record)) {
      row[(column = keys.columnOf(key, record, column))] = toCell(value);
      filled++;
    }
    const cells = rows.push(row) * keys.names.length;
    checkTableSize(rows.length, keys.names.length);
    if (cells > SMALL_TABLE && filled < MIN_FILL * cells) {
      throw tableError('recordsDiffer', { records: rows.length, keys: keys.names.length });
    }
  });
  const order = keys.order();
  const names = order.map((column) => keys.names[column]);
  const at = (row: number, column: number): Cell => rows[row][order[column]] ?? '';
  return namedTable(names, { cells: { count: rows.length, at }, unit: 'Record' });
}

/** The name of the one column that a list of strings is. */
export const TEXT_COLUMN = 'text';

export function tableOfStrings(list: readonly unknown[], name = TEXT_COLUMN): Table {
  checkTableSize(list.length, 1);
  const texts = Array.from(list, (value, row) => {
    if (typeof (value ?? '') === 'string') return (value ?? '') as string;
    throw tableError('invalidText', { row, value });
  });
  const cells = { count: texts.length, at: (row: number) => texts[row] };
  return namedTable([name], { cells, unit: 'Record', declared: { types: ['text'] } });
}

/** Strings, records, or rows of cells with or without a header. */
export async function tableOfList(
  list: readonly unknown[],
  layout: LayoutOptions,
  signal?: AbortSignal,
): Promise<Table> {
  if (isListOfStrings(list)) return tableOfStrings(list);
  if (!Array.isArray(list[0])) return tableOfRecords(list, signal);
  checkTableSize(list.length, list[0].length);
  const rows: Cell[][] = [];
  await forEachInBlocks(list.length, 8 * list[0].length, { signal }, (i) => {
    rows.push(Array.from(Array.isArray(list[i]) ? (list[i] as unknown[]) : [list[i]], toCell));
  });
  return tableOfGrid({ cells: listedCells(rows), unit: 'Row' }, layout, signal);
}
