import { quote } from '../quote.js';
import type { Note } from './notes.js';

/** Cells of text are kept as they were typed. Only records can hold numbers. */
export type Cell = string | number;

export type TableRecord = Readonly<Record<string, Cell | boolean | null | undefined>>;

export type DecimalMark = '.' | ',';

/** Where a table's cells came from, as far as reading them needs to know. */
export interface Origin {
  /** Per row, the line on which it starts, or its number among the records. */
  positions: number[];
  unit: 'Line' | 'Record' | 'Row';
  hasHeader: boolean;
  separator?: string;
  /** Set where the user has said which it is. */
  decimal?: DecimalMark;
  notes: Note[];
}

const LISTED_COLUMNS = 12;

/** The form in which names are compared: any letter case, any spacing. */
export function nameKey(name: string): string {
  return name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
}

/** A cell without stray spaces, and without the quotes that a space before them hid from the parser. */
export function cellText(cell: Cell): string {
  if (typeof cell === 'number') return String(cell);
  const text = cell.trim();
  const hidden = text.length > 1 && text[0] === '"' && cell[0] !== '"' && text.endsWith('"');
  return hidden ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

/** Named columns of cells, as `readTable` found them. Their types are decided when they are used. */
export class Table {
  readonly columns: readonly string[];
  /** Each has one cell per column. */
  readonly rows: readonly (readonly Cell[])[];
  /** @internal */
  readonly origin: Origin;

  /** @internal */
  constructor(columns: readonly string[], rows: readonly (readonly Cell[])[], origin: Origin) {
    this.columns = columns;
    this.rows = rows;
    this.origin = origin;
  }

  get size(): number {
    return this.rows.length;
  }

  /** Per row, its place in the source, counting from 1: a line, or an item of the list. */
  get positions(): readonly number[] {
    return this.origin.positions;
  }

  /** A table of the rows at these positions. Errors still name their original lines. */
  select(rows: readonly number[]): Table {
    const positions = rows.map((row) => this.origin.positions[row]);
    return new Table(
      this.columns,
      rows.map((row) => this.rows[row]),
      { ...this.origin, positions },
    );
  }

  /** @internal */
  find(name: string): number {
    const exact = this.columns.indexOf(name);
    if (exact >= 0) return exact;
    const key = nameKey(name);
    const found = this.columns.findIndex((column) => nameKey(column) === key);
    if (found >= 0) return found;
    const listed = this.columns.slice(0, LISTED_COLUMNS).map(quote).join(', ');
    throw new RangeError(
      `There is no column ${quote(name)}; the columns are ${listed}${this.columns.length > LISTED_COLUMNS ? ' and more' : ''}.`,
    );
  }

  /** @internal Starts a message about a cell. */
  cite(row: number, column: number): string {
    const { unit, positions } = this.origin;
    return `${unit} ${positions[row]}, column ${quote(this.columns[column])} is ${quote(cellText(this.rows[row][column]))}`;
  }
}
