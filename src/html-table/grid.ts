/** A table's cells by place, with their texts and what each column usually holds. */
import { visibleText } from './cell-text.js';

export type Place = HTMLTableCellElement | undefined;

/** The cell that covers each column of a row. */
export type Places = Place[];

/** A cell, and the columns that it covers in one row. */
export interface Span {
  cell: HTMLTableCellElement;
  columns: number[];
}

/** Whether a text starts with a number, after any sign or currency. */
export const isAmount = (text: string): boolean =>
  /^(?:\p{Lu}{1,3}(?=\p{Sc}))?[^\p{L}\d]{0,4}\d/u.test(text);

export function spansOf(cells: Places): Span[] {
  const spans: Span[] = [];
  cells.forEach((cell, column) => {
    if (!cell) return;
    if (cell === cells[column - 1]) spans.at(-1)!.columns.push(column);
    else spans.push({ cell, columns: [column] });
  });
  return spans;
}

export class Grid {
  readonly rows: Places[];
  readonly #texts = new Map<Place, string>([[undefined, '']]);
  readonly #names = new Map<Place, string>([[undefined, '']]);
  readonly #columns: { texts: Set<string>; numeric: boolean }[] = [];

  constructor(rows: Places[]) {
    this.rows = rows;
  }

  /** A cell's text in a row of data. */
  text(cell: Place): string {
    if (!this.#texts.has(cell)) this.#texts.set(cell, visibleText(cell!, false));
    return this.#texts.get(cell)!;
  }

  /** A cell's text in a header. */
  name(cell: Place): string {
    if (!this.#names.has(cell)) this.#names.set(cell, visibleText(cell!, true));
    return this.#names.get(cell)!;
  }

  /** Judged by the cells of data that lie in this column alone. */
  column(column: number): { texts: Set<string>; numeric: boolean } {
    if (this.#columns[column]) return this.#columns[column];
    const texts = this.rows.flatMap((cells) => {
      const cell = cells[column];
      const alone = cell !== cells[column - 1] && cell !== cells[column + 1];
      return (alone && cell?.localName === 'td' && this.text(cell)) || [];
    });
    const numeric = 2 * texts.filter(isAmount).length > texts.length;
    return (this.#columns[column] = { texts: new Set(texts), numeric });
  }
}
