/** Cells of text are kept as they were typed. Only records and lists can hold numbers. */

export type Cell = string | number;

/** A workbook's cell as it is stored and as it shows. */
export interface TypedCell {
  /** A date or a time is a number of days in the spreadsheet's 1900 system. An error is its code, such as `#N/A`. */
  value: number | string | boolean;
  error?: true;
  /** The number format, unless it is General. */
  format?: string;
  shown: string;
}

/** Rows of cells, which may differ in length. */
export interface Cells {
  readonly count: number;
  width(row: number): number;
  /** Empty beyond the row's end. */
  at(row: number, column: number): Cell;
  /** For a format whose cells have types. Nothing for an empty cell. */
  typed?(row: number, column: number): TypedCell | undefined;
  /** For a format that has lists of numbers, so that they need not go through text. */
  list?(row: number, column: number): ArrayLike<number> | undefined;
}

interface Block {
  /** The cells, each followed by one separator character. */
  text: string;
  /** Each cell's offset in `text`. A last entry ends the last cell. */
  starts: Uint32Array;
  /** Per row, the index in `starts` of its first cell. A last entry ends the last row. */
  firsts: Uint32Array;
  firstRow: number;
}

/**
 * A file's cells, as offsets into pieces of its text. Millions of small strings would take five
 * times the memory, and stall the page whenever the garbage collector went through them.
 */
export class PackedCells implements Cells {
  readonly #blocks: Block[] = [];
  readonly #blockOf: number[] = [];

  get count(): number {
    return this.#blockOf.length;
  }

  /** `text` may be given if it starts with exactly these cells, one character apart. */
  append(rows: string[][], text = rows.map((row) => row.join()).join()): void {
    const firsts = new Uint32Array(rows.length + 1);
    rows.forEach((row, i) => (firsts[i + 1] = firsts[i] + row.length));
    const starts = new Uint32Array(firsts[rows.length] + 1);
    const block = this.#blocks.push({ text, starts, firsts, firstRow: this.count }) - 1;
    let cell = 0;
    for (const row of rows) {
      for (let j = 0; j < row.length; j++, cell++) {
        starts[cell + 1] = starts[cell] + row[j].length + 1;
      }
      this.#blockOf.push(block);
    }
  }

  width(row: number): number {
    const { firsts, firstRow } = this.#blocks[this.#blockOf[row]];
    return firsts[row - firstRow + 1] - firsts[row - firstRow];
  }

  at(row: number, column: number): string {
    const { text, starts, firsts, firstRow } = this.#blocks[this.#blockOf[row]];
    const cell = firsts[row - firstRow] + column;
    return cell < firsts[row - firstRow + 1] ? text.slice(starts[cell], starts[cell + 1] - 1) : '';
  }
}
