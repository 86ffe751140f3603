/** Tells a table's header and its data from the titles, headings and totals among them. */
import { isAmount, spansOf, type Grid, type Place, type Places, type Span } from './grid.js';

type RowKind = 'header' | 'data' | 'other';

const TOTAL = /total|^(all|sum|overall|average|mean|world)\b|[合总小]计/i;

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

/** Whether a row of `<th>` cells and empty `<td>` cells is laid out like other rows, whose `<td>` cells have values. */
function lacksOnlyValues(grid: Grid, spans: Span[], headers: Places[]): boolean {
  const isData = ({ cell }: Span): boolean => cell.localName === 'td';
  const isLike = (cells: Places): boolean =>
    spans.every((span) => {
      const other = cells[span.columns[0]];
      return other?.localName === span.cell.localName && !!grid.text(other);
    });
  return (
    headers.length > 0 &&
    spans.some(isData) &&
    spans.filter((span) => !isData(span) && grid.text(span.cell)).length > 1 &&
    spans.every(({ columns }) => columns.length === 1) &&
    grid.rows.some(isLike)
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
    section === 'thead' ||
    (spans.every(({ cell }) => cell.localName === 'th' || !grid.text(cell)) &&
      !lacksOnlyValues(grid, spans, headers));
  const filled = spans.filter(({ cell }) => (inHeader ? grid.name(cell) : grid.text(cell)));
  if (filled.length === 0) return 'other';
  if (cells.length === 1) return inHeader ? 'header' : 'data';
  if (!inHeader) return isHeading(grid, filled, spans, cells.length) ? 'other' : 'data';
  if (filled.length === 1) return namesColumns(filled[0], spans, headers) ? 'header' : 'other';
  if (!followsHeader(grid, row, filled, headers)) return 'header';
  // A row with numbers that is set in bold is mostly a total, but one with a gap may be there to be filled in.
  const hasGap =
    spans.length === cells.length && filled.length < spans.length && section !== 'thead';
  return hasGap && !TOTAL.test(grid.name(filled[0].cell)) ? 'data' : 'other';
}

const NO_VALUE =
  /^\W*(no (data|information|results?|figures?)\b.*|(data )?(not |un)(available|known|reported|applicable)|n\/a|tb[acd])\W*$/i;

/** Two columns of words often share a value, as a capital that is also the largest city does. */
const MAX_SHARING = 2;

/** The columns for which a cell's text is a value. One that spans several need not be a value of them all. */
function columnsMeant(grid: Grid, { cell, columns }: Span, cells: Places): number[] {
  if (columns.length === 1) return columns;
  const text = grid.text(cell);
  if (NO_VALUE.test(text)) return [];
  const numeric = columns.filter((column) => grid.column(column).numeric);
  if (isAmount(text)) return numeric.length > 0 ? numeric : columns;
  const others = columns.filter((column) => !grid.column(column).numeric);
  if (numeric.length === 0 && columns.length <= MAX_SHARING) return columns;
  const usual = others.filter((column) => grid.column(column).texts.has(text));
  if (usual.length > 0) return numeric.length === 0 ? columns : usual;
  // Ahead of a row's own values it is the row's name, by which a total is known.
  if (columns[0] === 0) return [others[0] ?? 0];
  const isOwn = (each: Place): boolean => each?.parentNode === cell.parentNode && !!grid.text(each);
  const leads = cells.find(isOwn) === cell && cells.findLast(isOwn) !== cell;
  return leads ? others.slice(0, 1) : [];
}

/**
 * What a row of data says in each column. A first row that `mayName` the columns keeps its words above
 * numbers, unless it has a number itself.
 */
export function valuesIn(grid: Grid, cells: Places, mayName: boolean): string[] {
  const texts = cells.map((cell) => grid.text(cell));
  if (mayName && !texts.some((text) => isAmount(text) || NO_VALUE.test(text))) return texts;
  const values = cells.map(() => '');
  for (const span of spansOf(cells)) {
    for (const column of columnsMeant(grid, span, cells)) values[column] = grid.text(span.cell);
  }
  return values;
}
