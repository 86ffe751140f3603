/** Reads a file of one text a line. */
import { cellText, nameKey, Table } from '../table.js';
import { guessSeparator, readGrid } from './delimited.js';
import type { OpenText, ReaderOptions } from './reader.js';

/** A control character that no text has, so that no line is split. */
const NO_SEPARATOR = '\x1f';

/** Nothing if the file has columns. A line is then a text, commas and all, and only the column's own name is a header. */
export async function readTextLines(
  text: OpenText,
  name: string,
  { header, quotes }: ReaderOptions,
): Promise<Table | undefined> {
  const isName = (cell: string): boolean => nameKey(cell.replace(/^"|"$/g, '')) === nameKey(name);
  const [separator, share] = guessSeparator(text.first, quotes);
  const [first] = text.first.split('\n', 1);
  const hasColumns =
    first.split(separator).some(isName) ||
    (share >= 0.8 &&
      ![' ', ', '].includes(separator) &&
      /^\S|^$/.test(first.split(separator)[1] ?? ' '));
  if (!isName(first) && hasColumns) return undefined;
  const grid = await readGrid(text, NO_SEPARATOR, quotes);
  const hasHeader = header ?? isName(first);
  const rows = [...grid.lines!.keys()]
    .slice(Number(hasHeader))
    .filter((row) => cellText(grid.cells.at(row, 0)));
  const names = hasHeader ? [grid.cells.at(0, 0)] : [];
  return new Table([name], rows, {
    ...grid,
    separator: ',',
    hasHeader,
    header: names,
    notes: [],
    warnings: [],
  });
}
