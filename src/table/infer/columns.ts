/** Reads columns as numbers, as far as they are numbers. */
import { knnError } from '../../errors/error.js';
import { MAX_MAGNITUDE } from '../../errors/limits.js';
import type { CallOptions } from '../../tasks/call.js';
import { inBlocks } from '../../tasks/scheduling.js';
import { note, type Note } from '../notes.js';
import { cellText, type DecimalMark, type Table } from '../table.js';
import type { Missing } from './missing.js';
import {
  COMMA,
  COMMA_OR_GROUP,
  FORMS,
  MISSING,
  NumeralReader,
  PLAIN,
  POINT,
  POINT_OR_GROUP,
  splitUnit,
  WORD,
} from './numerals.js';

/** Rows read across all columns before the next ones, so that their cells are still in cache. */
const CACHED_CELLS = 4096;

const reader = new NumeralReader();

export class Column {
  readonly table: Table;
  readonly index: number;
  readonly values: Float64Array;
  /** Per row, one of the forms in `numerals.ts`. */
  readonly forms: Uint8Array;
  /** Per form, how many cells have it. */
  readonly counts = new Uint32Array(FORMS);
  /** What was dropped from every cell, such as `%`. */
  unit = '';
  /** A row whose digits are grouped. */
  groupedRow = -1;
  readonly #missing: Missing;

  constructor(table: Table, index: number, missing: Missing) {
    this.table = table;
    this.index = index;
    this.values = new Float64Array(table.size);
    this.forms = new Uint8Array(table.size);
    this.#missing = missing;
  }

  get name(): string {
    return this.table.columns[this.index];
  }

  get numbers(): number {
    return this.table.size - this.counts[MISSING] - this.counts[WORD];
  }

  text(row: number): string {
    return cellText(this.table.cell(row, this.index));
  }

  read(start: number, end: number): void {
    const missing = this.#missing;
    for (let row = start; row < end; row++) {
      const cell = this.table.cell(row, this.index);
      let form = PLAIN;
      if (typeof cell === 'number') {
        reader.value = cell;
        if (Number.isNaN(cell)) form = MISSING;
      } else {
        form = reader.read(cell);
        if (form === WORD) {
          const text = cellText(cell);
          form = missing.asNumber(text) ? MISSING : text === cell ? WORD : reader.read(text);
        }
      }
      if (form < MISSING && missing.numbers.length > 0 && missing.numbers.includes(reader.value)) {
        form = MISSING;
      }
      this.#set(row, form);
    }
  }

  /** Reads a column of words as numbers if every one is a number with the same unit. */
  async dropUnit(signal?: AbortSignal): Promise<void> {
    const unit =
      this.counts[WORD] > 0 &&
      this.numbers === 0 &&
      splitUnit(this.text(this.forms.indexOf(WORD)))?.[1];
    if (!unit) return;
    const before = this.forms.slice();
    const counts = this.counts.slice();
    await inBlocks(this.forms.length, 32, { signal }, (start, end) => {
      for (let row = start; row < end; row++) {
        const parts = before[row] === WORD ? splitUnit(this.text(row)) : undefined;
        if (parts?.[1] !== unit) continue;
        this.counts[WORD]--;
        this.#set(row, reader.read(parts[0]));
      }
    });
    // Codes such as 1st, 2nd and 3rd stay text. A rare other unit is a stray word.
    if (this.counts[WORD] > counts[WORD] / 10) {
      this.forms.set(before);
      this.counts.set(counts);
    } else this.unit = unit;
  }

  /** Throws at the first cell that is neither a usable number nor missing. */
  requireNumbers(code: 'wordInExamples' | 'wordInQueries'): void {
    const { table, index, values, forms } = this;
    if (this.counts[WORD] > 0) {
      throw knnError(code, table.cite(forms.indexOf(WORD), index));
    }
    for (let row = 0; row < values.length; row++) {
      if (Math.abs(values[row]) <= MAX_MAGNITUDE) continue;
      throw knnError('cellTooLarge', { ...table.cite(row, index), limit: MAX_MAGNITUDE });
    }
  }

  #set(row: number, form: number): void {
    this.forms[row] = form;
    this.counts[form]++;
    if (form >= MISSING) return;
    this.values[row] = reader.value;
    if (reader.grouped && this.groupedRow < 0) this.groupedRow = row;
  }
}

export async function readColumns(
  table: Table,
  indexes: number[],
  missing: Missing,
  call: CallOptions,
): Promise<Column[]> {
  const columns = indexes.map((index) => new Column(table, index, missing));
  const step = Math.max(16, Math.ceil(CACHED_CELLS / table.columns.length));
  await inBlocks(table.size, 2 * columns.length, call, (start, end) => {
    for (let first = start; first < end; first += step) {
      for (const column of columns) column.read(first, Math.min(end, first + step));
    }
  });
  for (const column of columns) await column.dropUnit(call.signal);
  return columns;
}

/** The mark that the unambiguous cells show: `null` if they show both. */
function markShown(columns: Column[]): DecimalMark | null | undefined {
  const point = columns.some(({ counts }) => counts[POINT] > 0);
  const comma = columns.some(({ counts }) => counts[COMMA] > 0);
  return point && comma ? null : point ? '.' : comma ? ',' : undefined;
}

/**
 * Where nothing in the cells decides, the language or the separator may. Spreadsheets use commas between cells only
 * where the decimal mark is a point, and semicolons mostly where it is not.
 */
function markByCustom({ table, counts }: Column): DecimalMark | undefined {
  const { separator, usualDecimal } = table.origin;
  if (usualDecimal) return usualDecimal;
  return separator === ',' || (separator !== ';' && counts[COMMA_OR_GROUP] === 0) ? '.' : undefined;
}

/** Settles the cells with two readings in columns of numbers, and says how they were read. */
export function settleMarks(columns: Column[]): Note[] {
  const notes: Note[] = [];
  const acrossColumns = markShown(columns);
  let withCommas = 0;
  for (const column of columns) {
    const { table, index, name, counts, forms, values } = column;
    const own = markShown([column]);
    const mark =
      table.origin.decimal ?? (own === undefined ? (acrossColumns ?? markByCustom(column)) : own);
    if (!mark && counts[POINT_OR_GROUP] + counts[COMMA_OR_GROUP] > 0) {
      const row = forms.findIndex((form) => form === POINT_OR_GROUP || form === COMMA_OR_GROUP);
      throw knnError('ambiguousNumber', {
        ...table.cite(row, index),
        asDecimal: values[row],
        asGrouped: Math.round(values[row] * 1000),
      });
    }
    const grouping = mark === '.' ? COMMA_OR_GROUP : POINT_OR_GROUP;
    if (counts[grouping] > 0) {
      column.groupedRow = forms.indexOf(grouping);
      for (let row = 0; row < forms.length; row++) {
        if (forms[row] === grouping) values[row] = Math.round(values[row] * 1000);
      }
    }
    if (counts[COMMA] > 0 || (mark === ',' && counts[COMMA_OR_GROUP] > 0)) withCommas++;
    if (column.unit) notes.push(note('unit', name, column.unit));
    if (column.groupedRow >= 0) {
      notes.push(note('grouped', name, column.text(column.groupedRow), values[column.groupedRow]));
    }
  }
  return withCommas > 0 ? [note('decimalComma', withCommas), ...notes] : notes;
}
