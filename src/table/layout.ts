/**
 * Finds the table in a grid of cells: its header, and the titles, gaps and remarks around it.
 * It leaves out only lines that cannot be rows of the table.
 */
import { knnError } from '../core/error.js';
import { checkTableSize } from '../core/limits.js';
import { inBlocks } from '../core/scheduling.js';
import type { Cells } from './cells.js';
import { findStart } from './header.js';
import { numberIn } from './infer/quantities.js';
import { MAX_FOOTER_ROWS, TOTAL } from './infer/summary-rows.js';
import { note, type Note } from '../core/messages/notes.js';
import { cellText, Table, uniqueNames, type Grid } from './table.js';
import { warning } from '../core/messages/warnings.js';

/** How many rows from the top decide the layout. */
const HEAD_ROWS = 200;

function texts(cells: Cells, row: number): string[] {
  return Array.from({ length: cells.width(row) }, (_, column) => cellText(cells.at(row, column)));
}

function isEmptyFrom(cells: Cells, row: number, first: number): boolean {
  for (let column = first; column < cells.width(row); column++) {
    if (cellText(cells.at(row, column)) !== '') return false;
  }
  return true;
}

/** The lines at the end that have too few cells, and are remarks or totals. */
function findFooter(cells: Cells, first: number, width: number, notes: Note[]): Set<number> {
  const footer = new Set<number>();
  let text = '';
  for (let row = cells.count - 1, seen = 0; row > first && seen < MAX_FOOTER_ROWS; row--) {
    if (isEmptyFrom(cells, row, 0)) continue;
    const lead = cellText(cells.at(row, 0));
    const remark =
      isEmptyFrom(cells, row, 1) && Number.isNaN(numberIn(lead)) && (width > 2 || /\s/.test(lead));
    if (!remark && !TOTAL.test(lead)) break;
    seen++;
    if (cells.width(row) >= width) continue;
    footer.add(row);
    text = lead;
  }
  if (footer.size > 0) notes.push(note('footer', footer.size, text));
  return footer;
}

/**
 * The first row's cells, one per column: without trailing empty columns, and with a blank for R's
 * row names.
 */
function topCells(
  [top, ...below]: string[][],
  hasHeader: boolean,
  { separator, quoting }: Grid,
): string[] {
  const used = (row: string[]): number => row.findLastIndex(Boolean) + 1;
  // R leaves out the name of its column of row names altogether. It quotes them, which tells them from
  // numbers that an unquoted decimal comma has split.
  const hasRowNames =
    hasHeader &&
    (separator !== ',' || !!quoting || below.every(([name]) => Number.isNaN(numberIn(name)))) &&
    below.length > 0 &&
    below.every((row) => used(row) === top.length + 1 && !/^[-\d]*[.,]\d+$/.test(row[0])) &&
    new Set(below.map(([name]) => name)).size === below.length;
  const given = hasRowNames ? ['', ...top] : top;
  return given.slice(0, Math.max(used(given), ...below.map(used)));
}

export async function tableOfGrid(
  grid: Grid,
  header: boolean | undefined,
  signal?: AbortSignal,
): Promise<Table> {
  const { cells, lines, unit } = grid;
  const headRows: number[] = [];
  for (let row = 0; row < cells.count && headRows.length < HEAD_ROWS; row++) {
    if (!isEmptyFrom(cells, row, 0)) headRows.push(row);
  }
  if (headRows.length === 0) {
    throw knnError('emptyTable');
  }
  for (const row of headRows) checkTableSize(0, cells.width(row));
  const head = headRows.map((row) => texts(cells, row));
  const { start, hasHeader: guessed, doubtful } = findStart(head);
  const hasHeader = header ?? guessed;
  const notes: Note[] = [];
  const warnings =
    doubtful && header === undefined ? [warning(guessed ? 'numbersAsHeader' : 'headerAsData')] : [];
  if (start > 0) notes.push(note('title', start, head[0].find(Boolean)!));
  if (!hasHeader) notes.push(note('noHeader'));
  const top = topCells(head.slice(start), hasHeader, grid);
  const width = top.length;
  // NumPy writes its header as a comment.
  const names = top.map((name, column) =>
    !hasHeader ? '' : column === 0 ? name.replace(/^#\s+/, '') : name,
  );
  const columns = uniqueNames(names, notes);

  const first = headRows[start] + Number(hasHeader);
  const skipped = new Map<'emptyRows' | 'repeatedHeader' | 'comments', number>();
  const reasonToSkip = (row: number): Parameters<typeof skipped.get>[0] | undefined => {
    const lead = cellText(cells.at(row, 0));
    if (lead === '' && isEmptyFrom(cells, row, 1)) return 'emptyRows';
    if (
      hasHeader &&
      lead === top[0] &&
      top.every((name, j) => name === cellText(cells.at(row, j)))
    ) {
      return 'repeatedHeader';
    }
    return lead[0] === '#' &&
      cells.width(row) !== width &&
      !(cells.width(row) > width && isEmptyFrom(cells, row, width))
      ? 'comments'
      : undefined;
  };
  const rows: number[] = [];
  const footer = findFooter(cells, first, width, notes);
  await inBlocks(cells.count - first, 8, { signal }, (from, to) => {
    for (let row = first + from; row < first + to; row++) {
      if (footer.has(row)) continue;
      const reason = reasonToSkip(row);
      if (reason) skipped.set(reason, (skipped.get(reason) ?? 0) + 1);
      else if (cells.width(row) >= width && isEmptyFrom(cells, row, width)) rows.push(row);
      else {
        throw knnError('wrongCellCount', {
          unit,
          position: lines?.[row] ?? row + 1,
          cells: cells.width(row),
          expected: width,
          hasHeader,
        });
      }
    }
  });
  for (const [reason, count] of skipped) notes.push(note(reason, count));
  // R's header is one cell short, and its names belong to the last columns.
  const shift =
    Math.max(0, top.length - head[start].length) * Number(top[0] === '' && head[start][0] !== '');
  const typed = columns.map((_, column) =>
    hasHeader && column >= shift ? cells.at(headRows[start], column - shift) : '',
  );
  return new Table(columns, rows, { ...grid, hasHeader, header: typed, notes, warnings });
}
