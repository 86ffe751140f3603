/** Orange's tables, whose names are followed by a line of types and a line of roles. */
import { tableError } from '../messages.js';
import { cellText, type ColumnType } from '../table.js';
import { namedTable } from './values.js';
import { readGrid } from './delimited.js';
import type { OpenText, Read } from './reader.js';

const HEADER_ROWS = 3;

function typeOf(type: string, flags: string[]): ColumnType | undefined {
  if (
    flags.some((flag) => /^(m|meta|i|ignore|w|weight)$/.test(flag)) ||
    /^(s|string|text)$/.test(type)
  ) {
    return 'ignore';
  }
  return /^(|c|continuous|t|time)$/.test(type) ? undefined : 'category';
}

export const read: Read<OpenText> = async (text, { separator }) => {
  const grid = await readGrid(
    text,
    separator ?? (text.first.split('\n', 1)[0].includes('\t') ? '\t' : ','),
  );
  const all = grid.cells;
  const width = all.width(0);
  const line = (row: number): string[] =>
    Array.from({ length: width }, (_, column) =>
      row < all.count ? cellText(all.at(row, column)) : '',
    );
  const [names, types, roles] = [line(0), line(1), line(2).map((flags) => flags.split(' '))];
  const rows: number[] = [];
  for (let row = HEADER_ROWS; row < all.count; row++) {
    if (all.width(row) === 1 && cellText(all.at(row, 0)) === '') continue;
    // Orange leaves out the empty cells at the end of a row.
    if (all.width(row) > width) {
      throw tableError('wrongCellCount', {
        unit: 'Line',
        position: grid.lines![row],
        cells: all.width(row),
        expected: width,
        hasHeader: true,
      });
    }
    rows.push(row);
  }
  const label = roles.findIndex((flags) => flags.includes('class') || flags.includes('c'));
  const declared = {
    label: label < 0 ? undefined : label,
    types: types.map((type, j) => typeOf(type, roles[j])),
  };
  return namedTable(names, { ...grid, declared }, rows);
};
