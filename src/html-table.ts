/** Reads a `<table>` element as a person reads it. */
import { MAX_SPANNED } from './base/limits.js';
import { formatError } from './features/table/readers/messages.js';
import { isHidden } from './html-table/cell-text.js';
import { Grid, type Places } from './html-table/grid.js';
import { kindOf, valuesIn } from './html-table/row-kinds.js';

export interface HtmlTable {
  /** One name per column, or none if the table has no header row. Stacked headers are joined. */
  header?: string[];
  /** The rows of data. A merged cell's text is repeated in every place that it holds for. */
  rows: string[][];
  /** The cell that covers each place in `rows`. */
  cells: (HTMLTableCellElement | undefined)[][];
  /** The element of each of `rows`. */
  elements: HTMLTableRowElement[];
}

const isIgnored = (element: Element): boolean => element.hasAttribute('data-knn-ignore');

/** A narrow layout often hides the header and repeats it by CSS, so a hidden `<thead>` still counts. */
function isShown(row: HTMLTableRowElement): boolean {
  const section = row.parentElement!;
  if (isIgnored(row) || isIgnored(section)) return false;
  const style = getComputedStyle(row);
  if (isHidden(row, style) || style.visibility === 'collapse') {
    return section.localName === 'thead' && section.childElementCount === 1;
  }
  return section.localName !== 'tbody' || !isHidden(section);
}

/** For each row, the cell that covers each column. A column in which no cell starts has no width, and is left out. */
function coverage(rows: HTMLTableRowElement[]): Places[] {
  const own = rows.map((row) => [...row.cells].filter((cell) => !isHidden(cell)));
  const widest = own.reduce((most, cells) => Math.max(most, cells.length), 0);
  const grid = rows.map((): Places => []);
  const starts = new Set<number>();
  let spanned = 0;
  own.forEach((cells, r) => {
    let column = 0;
    for (const cell of cells) {
      while (grid[r][column]) column++;
      starts.add(column);
      const across = Math.min(cell.colSpan, 4 * widest);
      const end = cell.rowSpan === 0 ? rows.length : r + cell.rowSpan;
      for (let below = r; below < end && rows[below]?.parentNode === rows[r].parentNode; below++) {
        spanned += across - Number(below === r);
        if (spanned > MAX_SPANNED) throw formatError('tooManySpans', { limit: MAX_SPANNED });
        for (let j = 0; j < across; j++) grid[below][column + j] = cell;
      }
      column += across;
    }
  });
  const columns = [...starts]
    .sort((a, b) => a - b)
    .filter((column) => {
      const covering = grid.flatMap((cells) => cells[column] ?? []);
      const top = grid[0][column];
      return !covering.every(isIgnored) && !(top?.localName === 'th' && isIgnored(top));
    });
  return grid.map((cells) => columns.map((column) => cells[column]));
}

/** Leaves out footers, titles, the headings of sections, and header rows that recur inside the body. */
export function readHtmlTable(table: HTMLTableElement): HtmlTable {
  const all = [...table.rows].filter(isShown);
  const grid = new Grid(coverage(all));
  const headers: Places[] = [];
  const result: HtmlTable = { rows: [], cells: [], elements: [] };
  all.forEach((row, r) => {
    const cells = grid.rows[r];
    const kind = kindOf(grid, row, cells, headers);
    if (kind === 'header' && result.rows.length === 0) headers.push(cells);
    if (kind !== 'data') return;
    result.rows.push(valuesIn(grid, cells, headers.length + result.rows.length === 0));
    result.cells.push(cells);
    result.elements.push(row);
  });
  if (headers.length === 0) return result;
  const nameOf = (column: number): string =>
    [...new Set(headers.map((cells) => cells[column]))]
      .map((cell) => grid.name(cell))
      .filter(Boolean)
      .join(' ');
  return { ...result, header: headers[0].map((_, column) => nameOf(column)) };
}
