/** Parses columns as numbers, and marks each cell that is missing or is text. */
import type { CallOptions } from '../../../base/call.js';
import { checkSize, MAX_MAGNITUDE } from '../../../base/limits.js';
import { inBlocks } from '../../../base/scheduling.js';
import { tableError } from '../messages.js';
import { cellText, type Table } from '../table.js';
import type { Missing } from './missing.js';
import { FORMS, MISSING, NumeralReader, PLAIN, WORD } from './numerals.js';
import { conversion, parseQuantity } from './quantities.js';

/** Rows read across all columns before the next ones, so that their cells are still in cache. */
const CACHED_CELLS = 4096;

/** About how many of a column's cells a guess looks at. */
const SAMPLE = 1000;

const reader = new NumeralReader();

/** How many cells of one kind a column has, and the first of them. */
class CellCounter {
  count = 0;
  row = -1;

  add(row: number): void {
    if (this.count++ === 0) this.row = row;
  }
}

/** The unit conversion and range midpoint to apply to a cell once its decimal mark is known. */
interface Adjustment {
  /** Converts it to the column's unit. */
  factor: number;
  /** The other end of a range, whose middle is the value. */
  upper?: { value: number; form: number };
}

/** How a column writes its numbers. */
export interface Notation {
  unit?: string;
  /** Puts a sign in place of a mark such as DR. */
  signed?: (text: string) => string;
}

export class Column {
  readonly table: Table;
  readonly index: number;
  /** NaN where a cell is no number. */
  readonly values: Float64Array;
  /** Per row, one of the forms in `numerals.ts`. */
  readonly forms: Uint8Array;
  /** Per form, how many numerals or cells have it. */
  readonly counts = new Uint32Array(FORMS);
  /** The values' unit, such as `%`. */
  unit = '';
  /** A row with a thousands separator, or -1. */
  groupedRow = -1;
  readonly adjustments = new Map<number, Adjustment>();
  readonly tallies = {
    placeholder: new CellCounter(),
    inexact: new CellCounter(),
    converted: new CellCounter(),
  };
  readonly missing: Missing;
  /** That of the call which reads it. */
  readonly signal?: AbortSignal;

  constructor(table: Table, index: number, missing: Missing, signal?: AbortSignal) {
    this.table = table;
    this.index = index;
    this.values = new Float64Array(table.size);
    this.forms = new Uint8Array(table.size);
    this.missing = missing;
    this.signal = signal;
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

  /** Rows with a value, evenly spread. */
  sample(): number[] {
    const { forms, counts } = this;
    const step = Math.max(1, Math.floor((forms.length - counts[MISSING]) / SAMPLE));
    const rows: number[] = [];
    for (let row = 0, seen = 0; row < forms.length; row++) {
      if (forms[row] !== MISSING && seen++ % step === 0) rows.push(row);
    }
    return rows;
  }

  /** Reads the cells that are bare numerals. Any other is a `WORD` for now. */
  read(start: number, end: number): void {
    const { missing } = this;
    const hasLists = !!this.table.origin.cells.list;
    for (let row = start; row < end; row++) {
      if (hasLists && this.table.list(row, this.index)) {
        this.#set(row, WORD);
        continue;
      }
      const cell = this.table.cell(row, this.index);
      let form = PLAIN;
      if (typeof cell === 'number') {
        reader.value = cell;
        reader.grouped = false;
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

  /** Reads the words that are placeholders, or quantities that can be put in `unit`. */
  async readQuantities({ unit = '', signed = String }: Notation): Promise<void> {
    this.unit = unit;
    await this.eachWord((row, text) => {
      const quantity = parseQuantity(signed(text));
      const factor = quantity ? conversion(quantity.unit, unit) : NaN;
      if (!quantity || Number.isNaN(factor)) {
        if (!this.missing.fillsGap(text)) return;
        this.tallies.placeholder.add(row);
        return this.replaceWord(row, NaN);
      }
      const [lower, upper] = quantity.numerals;
      const end =
        upper === undefined ? undefined : { form: reader.read(upper), value: reader.value };
      if (end) this.counts[end.form]++;
      if (end || factor !== 1) this.adjustments.set(row, { factor, upper: end });
      if (factor !== 1) this.tallies.converted.add(row);
      if (quantity.inexact) this.tallies.inexact.add(row);
      this.counts[WORD]--;
      this.#set(row, reader.read(lower));
    });
  }

  async eachWord(use: (row: number, text: string) => void): Promise<void> {
    await inBlocks(this.counts[WORD] > 0 ? this.forms.length : 0, 64, this, (start, end) => {
      for (let row = start; row < end; row++) {
        if (this.forms[row] === WORD) use(row, this.text(row));
      }
    });
  }

  /** NaN makes the cell a missing one. */
  replaceWord(row: number, value: number): void {
    Object.assign(reader, { value, grouped: false });
    this.counts[WORD]--;
    this.#set(row, Number.isNaN(value) ? MISSING : PLAIN);
  }

  fillGapsWithZero(): void {
    const { values, forms } = this;
    for (let row = 0; row < values.length; row++) if (forms[row] === MISSING) values[row] = 0;
    this.tallies.placeholder.count = 0;
  }

  /** Throws at the first value so large that a distance could overflow. */
  checkMagnitude(): void {
    const { values } = this;
    for (let row = 0; row < values.length; row++) {
      if (Math.abs(values[row]) > MAX_MAGNITUDE) {
        throw tableError('cellTooLarge', {
          ...this.table.cite(row, this.index),
          limit: MAX_MAGNITUDE,
        });
      }
    }
  }

  #set(row: number, form: number): void {
    this.forms[row] = form;
    this.counts[form]++;
    this.values[row] = form < MISSING ? reader.value : NaN;
    if (form < MISSING && reader.grouped && this.groupedRow < 0) this.groupedRow = row;
  }
}

export async function readColumns(
  table: Table,
  indexes: number[],
  missing: Missing,
  call: CallOptions,
): Promise<Column[]> {
  checkSize(table.size, indexes.length);
  const columns = indexes.map((index) => new Column(table, index, missing, call.signal));
  const step = Math.max(16, Math.ceil(CACHED_CELLS / table.columns.length));
  await inBlocks(table.size, 2 * columns.length, call, (start, end) => {
    for (let first = start; first < end; first += step) {
      for (const column of columns) column.read(first, Math.min(end, first + step));
    }
  });
  return columns;
}
