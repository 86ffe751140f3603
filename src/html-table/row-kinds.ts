/** Tells a table's header and its data from the titles, headings and totals among them. */
import { isAmount, spansOf, type Grid, type Places, type Span } from './grid.js';

export type RowKind = 'header' | 'data' | 'other';

/** Whether a `<th>` that is all that its row says names some columns, and not a section or the table. */
function namesColumns({ columns }: Span, spans: Span[], headers: Places[]): boolean {
  if (spans.length === 1) return false;
  if (headers.length > 0) return columns[0] > 0 && columns.length === 1;
  return columns[0] > 0 || spans.every(({ cell }) => cell.localName === 'th');
}

/** Whether cells of data are a heading: words alone in their row, or laid across columns of numbers. */
function isHeading(grid: Grid, filled: Span[], spans: Span[], width: number): boolean {
  const isNumeric = (column: number): boolean => grid.column(column).numeric;
  const [{ cell, columns }] = filled;
  if (spans.length === 1) return columns.length > 1 || (width > 2 && !isAmount(grid.text(cell)));
  if (filled.length === 1) {
    return columns.length > 1 && !(isAmount(grid.text(cell)) && columns.every(isNumeric));
  }
  return (
    filled.every((span) => span.columns.length > 1 && !isAmount(grid.text(span.cell))) &&
    filled.some((span) => span.columns.some(isNumeric))
  );
}

/** Once each column has its own name, `<th>` cells across columns open a section, and numbers are a total. */
function followsHeader(
  grid: Grid,
  row: HTMLTableRowElement,
  filled: Span[],
  headers: Places[],
): boolean {
  const above = headers.at(-1);
  return (
    !!above &&
    spansOf(above).every(({ cell, columns }) => columns.length === 1 || !grid.name(cell)) &&
    filled.every(({ cell }) => cell.parentNode === row) &&
    filled[0].columns[0] === 0 &&
    filled.some(
      ({ cell, columns }) =>
        columns.length > 1 || (isAmount(grid.name(cell)) && grid.column(columns[0]).numeric),
    )
  );
}

/** `headers` are the lines of the header that stand above the row. */
export function kindOf(
  grid: Grid,
  row: HTMLTableRowElement,
  cells: Places,
  headers: Places[],
): RowKind {
  const section = row.parentElement?.localName;
  if (section === 'tfoot') return 'other';
  const spans = spansOf(cells);
  const inHeader =
    section === 'thead' || spans.every(({ cell }) => cell.localName === 'th' || !grid.text(cell));
  const filled = spans.filter(({ cell }) => (inHeader ? grid.name(cell) : grid.text(cell)));
  if (filled.length === 0) return 'other';
  if (cells.length === 1) return inHeader ? 'header' : 'data';
  if (!inHeader) return isHeading(grid, filled, spans, cells.length) ? 'other' : 'data';
  if (filled.length === 1) return namesColumns(filled[0], spans, headers) ? 'header' : 'other';
  return followsHeader(grid, row, filled, headers) ? 'other' : 'header';
}
