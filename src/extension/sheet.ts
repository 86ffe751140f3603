/** A table of the page, or a pasted one, as the panel reads and predicts it. */
import {
  readTable,
  type Cell,
  type Classification,
  type KnnClassifierElement,
  type KnnError,
  type ReadTableOptions,
  type Table,
  type TableReport,
} from '../index.js';
import type { PageTable } from './content.js';
import { columnOf, isGap, placeholdersIn } from './gaps.js';

/** With more different unreadable cells than this, a column is more likely misjudged, and the user is asked. */
const MAX_GAPS = 5;

export type Source = PageTable | { id: number; title: string; text: string };

interface Gap {
  column: string;
  text: string;
}

export interface Predicted {
  /** Among the rows of a page's table, or those that were read of a pasted one, from 0. */
  row: number;
  /** Among the source's columns. */
  column: number;
  cells: Cell[];
  answer: Classification;
}

export class PageSheet {
  readonly source: Source;
  /** The unreadable cells that were taken for gaps. */
  readonly gaps: Gap[] = [];
  table: Table;

  private constructor(source: Source, table: Table) {
    this.source = source;
    this.table = table;
  }

  static async read(source: Source, decimal?: ReadTableOptions['decimal']): Promise<PageSheet> {
    if ('text' in source) return new PageSheet(source, await readTable(source.text, { decimal }));
    const { header, rows, locale } = source;
    const options = { header: header && true, locale, decimal };
    return new PageSheet(source, await readTable(header ? [header, ...rows] : rows, options));
  }

  /** A page's table cannot be corrected by its reader, so a few irregular cells count as gaps. */
  async fit(element: KnnClassifierElement, label: string): Promise<void> {
    const words = placeholdersIn(this.table);
    this.gaps.length = 0;
    for (;;) {
      try {
        await element.fitTable(this.table, { label, missingIn: Object.fromEntries(words) });
        return;
      } catch (error) {
        const { code, values } = error as KnnError;
        if (
          (code !== 'wordInExamples' && code !== 'cellTooLarge') ||
          this.gaps.length === MAX_GAPS
        ) {
          throw error;
        }
        words.set(values.column, [...(words.get(values.column) ?? []), values.text]);
        this.gaps.push(values);
      }
    }
  }

  /** The element's own controls can read pasted text in another way, which gives other rows and columns. */
  async follow({ details }: TableReport): Promise<void> {
    if (!('text' in this.source)) return;
    const { separator, decimal, header, range, quotes, dayFirst } = details.options;
    const options = { separator, decimal, header, range, quotes, dayFirst };
    this.table = await readTable(this.source.text, options);
  }

  /** A row in which every feature is a gap gives nothing to go by, and is left out. */
  async predict(element: KnnClassifierElement, report: TableReport): Promise<Predicted[]> {
    const { table } = this;
    const features = report.features.map((name) => table.columns.indexOf(name));
    const rows = report.details.unlabelledRows.filter((row) =>
      features.some((column) => !isGap(String(table.cell(row, column)).trim())),
    );
    if (rows.length === 0) return [];
    const answers = await element.classifyAll(table.select(rows), { lenient: true });
    const column = this.#sourceColumn(table.columns.indexOf(report.label));
    return rows.map((row, i) => ({
      row: this.#sourceRow(row),
      column,
      cells: table.row(row),
      answer: answers[i],
    }));
  }

  /** A column with its gaps filled, as a spreadsheet takes it. Lines that were no rows stay in place, empty. */
  columnText(label: string, filled: Map<number, string>): string {
    const { table } = this;
    const column = table.columns.indexOf(label);
    const lines: string[] = [];
    // A cell with line breaks takes several lines of the text, but one row of the spreadsheet.
    let breaks = 0;
    for (let row = 0; row < table.size; row++) {
      const text = filled.get(row) ?? String(table.cell(row, column));
      // A spreadsheet would run text that looks like a formula.
      const inert = /^\s*([=@＝＋－＠]|[+-](?!\p{Sc}?[\d.,]+ ?[%\p{Sc}]?$))/u.test(text)
        ? `'${text}`
        : text;
      const line = table.position(row) - table.position(0) - breaks;
      lines[line] = /["\t\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
      breaks += table.row(row).join('').split('\n').length - 1;
    }
    return lines.join('\n');
  }

  #sourceRow(row: number): number {
    const { source, table } = this;
    return 'text' in source ? row : table.position(row) - (source.header ? 2 : 1);
  }

  /** The table may lack some of the page's columns, so they are matched in order, by their cells. */
  #sourceColumn(column: number): number {
    const { source, table } = this;
    if ('text' in source) return column;
    let found = -1;
    for (let each = 0; each <= column; each++) {
      const texts = columnOf(table, each);
      const after = found;
      found = source.rows[0].findIndex(
        (_, at) =>
          at > after && texts.every((text, row) => source.rows[this.#sourceRow(row)][at] === text),
      );
    }
    return found < 0 ? column : found;
  }
}
