/** What a row of data says in each column. A cell that spans several need not be a value of them all. */
import { isAmount, spansOf, type Grid, type Place, type Places, type Span } from './grid.js';

const NO_VALUE =
  /^\W*(no (data|information|results?|figures?)\b.*|(data )?(not |un)(available|known|reported|applicable)|n\/a|tb[acd])\W*$/i;

/** Two columns of words often share a value, as a capital that is also the largest city does. */
const MAX_SHARING = 2;

/** The columns for which a cell's text is a value. */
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

/** A first row that `mayName` the columns keeps its words above numbers, unless it has a number itself. */
export function valuesOf(grid: Grid, cells: Places, mayName: boolean): string[] {
  const texts = cells.map((cell) => grid.text(cell));
  if (mayName && !texts.some((text) => isAmount(text) || NO_VALUE.test(text))) return texts;
  const values = cells.map(() => '');
  for (const span of spansOf(cells)) {
    for (const column of columnsMeant(grid, span, cells)) values[column] = grid.text(span.cell);
  }
  return values;
}
