import type { CellPlace, Place } from '../../base/wording.js';
import type { Cell, Cells, TypedCell } from './cells.js';
import { tableError, type Findings } from './messages.js';
import { note, type Note } from './notes.js';
import type { ReadTableOptions } from './read.js';

export type TableRecord = Readonly<
  Record<string, Cell | boolean | Date | ArrayLike<number> | null | undefined>
>;

export type DecimalMark = '.' | ',';

export const COLUMN_TYPES = ['number', 'category', 'text', 'date', 'vector', 'ignore'] as const;

export type ColumnType = (typeof COLUMN_TYPES)[number];

/** Cells as a reader found them. */
export interface Grid {
  cells: Cells;
  /** Per row of `cells`, the line on which it starts. Without it, rows count from 1. */
  lines?: number[];
  unit: Place['unit'];
  separator?: string;
  /** Set for a sheet. Its rows have no end, so a cell beyond a table is never a sign of a misplaced separator. */
  hidden?: Record<'rows' | 'columns', ReadonlySet<number>>;
  /** The rows that only go on with a text of the row above, which now holds theirs. */
  continued?: ReadonlySet<number>;
  /** Set if the file quotes some text, and says whether `NA` is among that. */
  quoting?: 'na' | 'textButNa';
  /** Set where the user or the format has said which it is. */
  decimal?: DecimalMark;
  /** What the format itself says of the columns. If it is `sparse`, a column that it lacks is all zeros. */
  declared?: {
    label?: number;
    types: (ColumnType | undefined)[];
    /** Per column, the values that it may have. Each of those is taken as it is spelt. */
    values?: (readonly string[] | undefined)[];
    sparse?: boolean;
  };
}

/** A grid whose columns are known, so that no row's own width is asked for. */
export type FoundGrid = Omit<Grid, 'cells'> & { cells: Omit<Cells, 'width'> };

/** Where a table's cells came from, as far as reading them needs to know. */
interface Origin extends FoundGrid, Findings {
  hasHeader: boolean;
  /** The header as it was typed, blanks and repeats included. */
  header: readonly Cell[];
  /** The mark that is usual in the table's language, if that is known. */
  usualDecimal?: DecimalMark;
  /** The block that the table was found in, such as `B3:F20`, for a format that has a grid. */
  range?: string;
  /** A workbook's sheets, and the one that was read. */
  sheets?: string[];
  sheet?: string;
  /** What it was read from, and how, so that it can be read in another way. */
  source?: string | Blob;
  options?: ReadTableOptions;
  /** Set for some of the rows of a table. */
  selected?: boolean;
}

/** The form in which names are compared: any letter case, any spacing. */
export function nameKey(name: string): string {
  return name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
}

/** A name's words in lower case, with one space between them: `row.names` and `RowNames` are `row names`. */
export function nameWords(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join(' ');
}

function numberedName(column: number): string {
  return `Column ${column + 1}`;
}

/** Whether a header left this column's name blank, as pandas and R do for row numbers. */
export function isUnnamed(table: Table, column: number): boolean {
  return table.origin.hasHeader && table.columns[column] === numberedName(column);
}

export function uniqueNames(given: readonly string[], notes: Note[]): string[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return given.map((cell, column) => {
    const name = cell.trim().replace(/\s+/g, ' ') || numberedName(column);
    let unique = name;
    while (taken.has(unique)) {
      copies.set(name, (copies.get(name) ?? 1) + 1);
      unique = `${name} (${copies.get(name)})`;
    }
    if (unique !== name) notes.push(note('renamed', name, unique));
    taken.add(unique);
    return unique;
  });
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
  #byName?: Record<'exact' | 'loose', Map<string, number>>;

  /** @internal */
  constructor(columns: readonly string[], rows: readonly number[], origin: Origin) {
    this.columns = columns;
    this.origin = origin;
    this.#rows = rows;
  }

  /** A workbook's sheets, of which this table is one. Any other file has none. */
  get sheets(): readonly string[] {
    return this.origin.sheets ?? [];
  }

  get size(): number {
    return this.#rows.length;
  }

  /** As it was typed. Rows and columns count from 0. */
  cell(row: number, column: number): Cell {
    return this.origin.cells.at(this.#rows[row], column);
  }

  /** @internal */
  typed(row: number, column: number): TypedCell | undefined {
    return this.origin.cells.typed?.(this.#rows[row], column);
  }

  /** @internal */
  list(row: number, column: number): ArrayLike<number> | undefined {
    return this.origin.cells.list?.(this.#rows[row], column);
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
      { ...this.origin, selected: true },
    );
  }

  /** @internal */
  with(facts: Partial<Origin>): Table {
    return new Table(this.columns, this.#rows, { ...this.origin, ...facts });
  }

  /** @internal The same table, with each cell of some columns passed through a function. */
  mapped(changes: ReadonlyMap<number, (cell: Cell) => Cell>): Table {
    if (changes.size === 0) return this;
    const { cells } = this.origin;
    const at = (row: number, column: number): Cell => {
      const cell = cells.at(row, column);
      return changes.get(column)?.(cell) ?? cell;
    };
    return this.with({ cells: { count: cells.count, at, list: cells.list?.bind(cells) } });
  }

  /** @internal The same table, with these words emptied from the columns that it has of those named. */
  without(words: Readonly<Record<string, readonly string[]>> = {}): Table {
    const emptier = (list: readonly string[]) => (cell: Cell) =>
      list.some((word) => word.trim() === cellText(cell)) ? '' : cell;
    return this.mapped(
      new Map(Object.entries(words).map(([name, list]) => [this.indexOf(name), emptier(list)])),
    );
  }

  /** @internal The first column of that name, in any letter case if none has it exactly. -1 if there is none. */
  indexOf(name: string): number {
    const firstBy = (key: (text: string) => string): Map<string, number> =>
      new Map(this.columns.map((each, column) => [key(each), column] as const).reverse());
    this.#byName ??= { exact: firstBy(String), loose: firstBy(nameKey) };
    return this.#byName.exact.get(name) ?? this.#byName.loose.get(nameKey(name)) ?? -1;
  }

  /** @internal */
  find(name: string): number {
    const column = this.indexOf(name);
    if (column < 0) throw tableError('unknownColumn', { column: name, columns: this.columns });
    return column;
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
