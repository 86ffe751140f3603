/** A table of the page, or a pasted one, as the panel reads, mends and predicts it. */
import {
  readTable,
  type Cell,
  type Classification,
  type KnnClassifierElement,
  type KnnError,
  type Table,
} from '../index.js';
import type { PageTable } from './content.js';

/** With more different unreadable cells than this, a column is more likely misjudged, and the user is asked. */
const MAX_GAPS = 5;

export type Source = PageTable | { id: number; title: string; text: string };

export interface Gap {
  column: string;
  text: string;
}

export interface Predicted {
  /** Among the source's rows of data, from 0. */
  row: number;
  cells: Cell[];
  answer: Classification;
}

const cellsOf = (table: Table, row: number): Cell[] =>
  table.columns.map((_, column) => table.cell(row, column));

export class PageSheet {
  readonly source: Source;
  /** The cells that were taken for gaps. */
  readonly gaps: Gap[] = [];
  table: Table;
  readonly #read: Table;
  readonly #decimal?: '.' | ',';

  private constructor(source: Source, table: Table, decimal?: '.' | ',') {
    this.source = source;
    this.table = this.#read = table;
    this.#decimal = decimal;
  }

  static async read(source: Source, decimal?: '.' | ','): Promise<PageSheet> {
    if ('text' in source) {
      return new PageSheet(source, await readTable(source.text, { decimal }), decimal);
    }
    const { header, rows, locale } = source;
    return new PageSheet(
      source,
      await readTable(header ? [header, ...rows] : rows, {
        header: header && true,
        locale,
        decimal,
      }),
      decimal,
    );
  }

  /** The last column with gaps is the likeliest to need filling in. */
  get likeliestLabel(): string {
    const table = this.#read;
    const hasGaps = (_: string, column: number): boolean =>
      new Set(Array.from({ length: table.size }, (_, row) => table.cell(row, column) === ''))
        .size === 2;
    return table.columns.findLast(hasGaps) ?? table.columns.at(-1)!;
  }

  /** A page's table cannot be corrected by its reader, so a few irregular cells count as gaps. */
  async fit(element: KnnClassifierElement, label: string): Promise<void> {
    this.table = this.#read;
    this.gaps.length = 0;
    for (;;) {
      try {
        await element.fitTable(this.table, { label });
        return;
      } catch (error) {
        const { code, values } = error as KnnError;
        if (
          (code !== 'wordInExamples' && code !== 'cellTooLarge') ||
          this.gaps.length === MAX_GAPS
        ) {
          throw error;
        }
        const mended = await this.#without(values);
        // A prediction finds its row by counting.
        if (mended.size !== this.table.size) throw error;
        this.table = mended;
        this.gaps.push(values);
      }
    }
  }

  async predict(element: KnnClassifierElement): Promise<Predicted[]> {
    const rows = element.report!.details.unlabelledRows;
    if (rows.length === 0) return [];
    const answers = await element.classifyAll(this.table.select(rows), { lenient: true });
    const first = 'text' in this.source ? this.#read.position(0) : this.source.header ? 2 : 1;
    return rows.map((row, i) => ({
      row: this.#read.position(row) - first,
      cells: cellsOf(this.#read, row),
      answer: answers[i],
    }));
  }

  /** A column with its gaps filled, as a spreadsheet takes it. Lines that were no rows stay in place, empty. */
  columnText(label: string, filled: Map<number, string>): string {
    const table = this.#read;
    const lines: string[] = [];
    for (let row = 0; row < table.size; row++) {
      const line = table.position(row) - table.position(0);
      const text = filled.get(line) ?? String(table.cell(row, table.indexOf(label)));
      // A spreadsheet would run text that looks like a formula.
      const inert = /^\s*([=@＝＋－＠]|[+-](?![\d.,]+$))/.test(text) ? `'${text}` : text;
      lines[line] = /["\t\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
    }
    return lines.join('\n');
  }

  async #without({ column, text }: Gap): Promise<Table> {
    const { table, source } = this;
    const rows = Array.from({ length: table.size }, (_, row) => cellsOf(table, row));
    const at = table.indexOf(column);
    for (const cells of rows) if (String(cells[at]).trim() === text) cells[at] = '';
    const locale = 'locale' in source ? source.locale : undefined;
    return readTable([[...table.columns], ...rows], {
      header: true,
      locale,
      decimal: this.#decimal,
    });
  }
}
