import { knnError } from '../errors/error.js';
import type { CellPlace, Place } from '../errors/messages.js';
import type { Cell, Cells } from './cells.js';
import type { Note } from './notes.js';

export type TableRecord = Readonly<Record<string, Cell | boolean | null | undefined>>;

export type DecimalMark = '.' | ',';

export interface DecimalMarks {
  /** Set where the user has said which it is. */
  decimal?: DecimalMark;
  /** The mark that is usual in the table's language, if that is known. */
  usualDecimal?: DecimalMark;
}

/** Where a table's cells came from, as far as reading them needs to know. */
export interface Origin extends DecimalMarks {
  cells: Cells;
  /** Per row of `cells`, the line on which it starts. Without it, rows count from 1. */
  lines?: number[];
  unit: Place['unit'];
  hasHeader: boolean;
  separator?: string;
  notes: Note[];
}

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
  /** @internal */
  readonly origin: Origin;
  /** The rows of the origin that are rows of the table. */
  readonly #rows: readonly number[];

  /** @internal */
  constructor(columns: readonly string[], rows: readonly number[], origin: Origin) {
    this.columns = columns;
    this.origin = origin;
    this.#rows = rows;
  }

  get size(): number {
    return this.#rows.length;
  }

  /** As it was typed. Rows and columns count from 0. */
  cell(row: number, column: number): Cell {
    return this.origin.cells.at(this.#rows[row], column);
  }

  row(row: number): Cell[] {
    return this.columns.map((_, column) => this.cell(row, column));
  }

  /** A row's place in the source, counting from 1: its line, or its place in the list. */
  position(row: number): number {
    return this.origin.lines?.[this.#rows[row]] ?? this.#rows[row] + 1;
  }

  /** A table of some of the rows. Errors still name their original lines. */
  select(rows: readonly number[]): Table {
    return new Table(
      this.columns,
      rows.map((row) => this.#rows[row]),
      this.origin,
    );
  }

  /** @internal */
  find(name: string): number {
    const exact = this.columns.indexOf(name);
    if (exact >= 0) return exact;
    const key = nameKey(name);
    const found = this.columns.findIndex((column) => nameKey(column) === key);
    if (found >= 0) return found;
    throw knnError('unknownColumn', { column: name, columns: this.columns });
  }

  /** @internal What an error says about a cell. */
  cite(row: number, column: number): CellPlace {
    return {
      unit: this.origin.unit,
      position: this.position(row),
      column: this.columns[column],
      text: cellText(this.cell(row, column)),
    };
  }
}
