/** Finds the table in a grid of cells: its header, and the titles, gaps and footers around it. */
import { knnError } from '../errors/error.js';
import { inBlocks } from '../tasks/scheduling.js';
import type { Cells } from './cells.js';
import { LABEL_NAMES } from './infer/labels.js';
import { Missing } from './infer/missing.js';
import { isNumeral } from './infer/numerals.js';
import { note, type Note } from './notes.js';
import { cellText, nameKey, Table, type Origin } from './table.js';

/** How many rows from the top decide the layout. */
const HEAD_ROWS = 200;

const MAX_FOOTER_ROWS = 10;

const missing = new Missing();

export type Grid = Omit<Origin, 'hasHeader' | 'notes'>;

function numberedName(column: number): string {
  return `Column ${column + 1}`;
}

/** Whether a header left this column's name blank, as pandas and R do for row numbers. */
export function isUnnamed({ columns, origin }: Table, column: number): boolean {
  return origin.hasHeader && columns[column] === numberedName(column);
}

function texts(cells: Cells, row: number): string[] {
  return Array.from({ length: cells.width(row) }, (_, column) => cellText(cells.at(row, column)));
}

function isEmptyFrom(cells: Cells, row: number, first: number): boolean {
  for (let column = first; column < cells.width(row); column++) {
    if (cellText(cells.at(row, column)) !== '') return false;
  }
  return true;
}

function filled(row: string[]): number {
  return row.filter(Boolean).length;
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

/** For a first row that has numbers where the data has them: `0,1,2,label`, or `2019,2020,2021,trend`. */
function namesAreNumbers([first, ...body]: string[][], numeric: number[]): boolean {
  if (
    first.some(
      (cell, j) => LABEL_NAMES.includes(nameKey(cell)) && !body.some((row) => row[j] === cell),
    )
  ) {
    return true;
  }
  if (body.length < 5) return false;
  const names = numeric.map((j) => first[j]).filter(Boolean);
  const countsUp =
    names.length >= 2 &&
    names.every((name, i) => /^\d+$/.test(name) && Number(name) === Number(names[0]) + i);
  const oddOneOut = (cell: string, j: number): boolean =>
    !numeric.includes(j) &&
    new Set(body.map((row) => row[j])).size <= body.length / 2 &&
    !body.some((row) => nameKey(row[j] ?? '') === nameKey(cell));
  return (
    countsUp &&
    (first.some(oddOneOut) ||
      (names[0] === '0' && names.length === first.length && names.length > 3))
  );
}

/** Where the table starts among the non-empty rows, and whether that row is a header. */
function findStart(head: string[][]): { start: number; hasHeader: boolean } {
  const body = head.slice(head.length >> 1);
  const usual = median(body.map(filled));
  const width = median(body.map((row) => row.length));
  const numeric = [...Array(width).keys()].filter((j) => {
    const cells = body.map((row) => row[j] ?? '').filter((cell) => !missing.asNumber(cell));
    return cells.length > 0 && cells.filter(isNumeral).length > cells.length / 2;
  });
  const fullEnough = (row: string[]): boolean =>
    filled(row) >= Math.min(usual, Math.max(2, usual / 2));
  const isData = (row: string[]): boolean => {
    const cells = numeric.map((j) => row[j] ?? '');
    const words = cells.filter((cell) => !isNumeral(cell) && !missing.asNumber(cell)).length;
    return words === 0
      ? fullEnough(row) && row.length >= width
      : words < cells.filter(isNumeral).length && row.length >= width;
  };

  if (numeric.length === 0) {
    const start = Math.max(
      0,
      head.findIndex((row) => fullEnough(row) && row.length >= width - 1),
    );
    const recurring = head[start].filter((cell, j) =>
      head.slice(start + 1).some((row) => row[j] === cell && row.join() !== head[start].join()),
    );
    return { start, hasHeader: recurring.length < head[start].length / 2 };
  }
  const found = head.findIndex(isData);
  const firstData = found < 0 ? head.length : found;
  // Of the rows above the data, the header is the one that names the most columns.
  let start = firstData;
  let most = 0;
  head.slice(0, firstData).forEach((row, i) => {
    const names =
      Math.min(width, new Set(row.filter(Boolean)).size) - Math.abs(row.length - width) / 2;
    if (fullEnough(row) && row.length >= width - 1 && names > most) [start, most] = [i, names];
  });
  return { start, hasHeader: start < firstData || namesAreNumbers(head.slice(start), numeric) };
}

export function uniqueNames(given: string[], notes: Note[]): string[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return given.map((cell, column) => {
    const name = cell.replace(/\s+/g, ' ') || numberedName(column);
    let unique = name;
    while (taken.has(unique)) {
      copies.set(name, (copies.get(name) ?? 1) + 1);
      unique = `${name} (${copies.get(name)})`;
    }
    if (unique !== name) notes.push(note('renamed', name, unique));
    taken.add(unique);
    return unique;
  });
}

/** Where the body ends: before remarks that fill only the first cell, and before a row of totals. */
function findEnd(
  cells: Cells,
  head: string[][],
  first: number,
  width: number,
  notes: Note[],
): number {
  let end = cells.count;
  const footer: string[] = [];
  for (let row = end - 1; row > first && width > 2 && footer.length < MAX_FOOTER_ROWS; row--) {
    if (isEmptyFrom(cells, row, 0)) continue;
    const text = cellText(cells.at(row, 0));
    const remark =
      isEmptyFrom(cells, row, 1) &&
      !isNumeral(text) &&
      (cells.width(row) < width || /\s/.test(text));
    const total =
      /^((grand )?totals?|sum|合计|总计):?$/i.test(text) &&
      head.filter(([other]) => other === text).length <= 1;
    if (!remark && !total) break;
    footer.unshift(text);
    end = row;
  }
  if (footer.length > 0) notes.push(note('footer', footer.length, footer[0]));
  return end;
}

/** The cells of the first row that are above a column of the table. */
function topCells([top, ...below]: string[][], hasHeader: boolean, separator?: string): string[] {
  const used = (row: string[]): number => row.findLastIndex(Boolean) + 1;
  // R leaves out the name of its column of row names altogether.
  const hasRowNames =
    hasHeader &&
    separator !== ',' &&
    below.length > 0 &&
    below.every((row) => used(row) === top.length + 1 && !/[.,]/.test(row[0])) &&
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
  const head = headRows.map((row) => texts(cells, row));
  const { start, hasHeader: guessed } = findStart(head);
  const hasHeader = header ?? guessed;
  const notes: Note[] = [];
  if (start > 0) notes.push(note('title', start, head[0].find(Boolean)!));
  if (!hasHeader) notes.push(note('noHeader'));
  const top = topCells(head.slice(start), hasHeader, grid.separator);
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
      (cells.width(row) < width || (width > 1 && isEmptyFrom(cells, row, 1)))
      ? 'comments'
      : undefined;
  };
  const rows: number[] = [];
  await inBlocks(findEnd(cells, head, first, width, notes) - first, 8, { signal }, (from, to) => {
    for (let row = first + from; row < first + to; row++) {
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
  return new Table(columns, rows, { ...grid, hasHeader, notes });
}
