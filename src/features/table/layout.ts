/**
 * Finds the table in a grid of cells, be it a sheet, a text file or a page's table: its block, its header, and
 * the titles, gaps and remarks around it. It leaves out only what cannot be a row of the table.
 */
import { lazy } from '../../base/lazy.js';
import { checkTableSize } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { addressOf, rangeOf } from './address.js';
import {
  findStart,
  isOneBlock,
  isUnitsLine,
  RowShape,
  stackedNames,
  usedWidth,
  widthOf,
} from './header.js';
import { looksLikeDate } from './infer/dates.js';
import { numberIn } from './infer/quantities.js';
import { footerStart } from './infer/summary-rows.js';
import { doubtOf, tableError, type Findings } from './messages.js';
import { note } from './notes.js';
import type { ReadTableOptions } from './read.js';
import { cellText, Table, uniqueNames, type Grid } from './table.js';
import { Window } from './window.js';

const loadAddress = lazy(() => import('./read-address.js'));
const loadContinued = lazy(() => import('./continued-lines.js'));
const loadBlock = lazy(() => import('./block.js'));

/** How many rows from the top decide the layout. */
const HEAD_ROWS = 200;

/** After an empty row, this many show whether the table goes on. */
const ROWS_AFTER_GAP = 5;

export type LayoutOptions = Pick<ReadTableOptions, 'header' | 'range'>;

/**
 * The first row's cells, one per column: without trailing empty columns, and with a blank for R's
 * row names.
 */
function topCells(
  [top, ...below]: string[][],
  hasHeader: boolean,
  { separator, quoting }: Grid,
): string[] {
  // R leaves out the name of its column of row names altogether. It quotes them, which tells them from
  // numbers that an unquoted decimal comma has split.
  const hasRowNames =
    hasHeader &&
    (separator !== ',' || !!quoting || below.every(([name]) => Number.isNaN(numberIn(name)))) &&
    below.length > 0 &&
    below.every((row) => usedWidth(row) === top.length + 1 && !/^[-\d]*[.,]\d+$/.test(row[0])) &&
    new Set(below.map(([name]) => name)).size === below.length;
  const given = hasRowNames ? ['', ...top] : top;
  return given.slice(0, widthOf([given, ...below]));
}

interface Top {
  /** One per column. They are the first row's cells if there is no header. */
  names: string[];
  hasHeader: boolean;
  stacked: boolean;
  /** The grid's rows at which the table starts, and at which its body does. */
  row: number;
  first: number;
  shape: RowShape;
}

function findTop(window: Window, rows: number[], findings: Findings, header?: boolean): Top {
  const { notes, warnings } = findings;
  const head = rows.map((row) => window.texts(row));
  const shape = new RowShape(head);
  const { start: found, hasHeader: guessed, doubtful } = findStart(head, shape);
  const hasHeader = header ?? guessed;
  if (doubtful && header === undefined) {
    warnings.push(doubtOf(guessed ? 'numbersAsHeader' : 'headerAsData'));
  }
  const isWords = (i: number): boolean =>
    hasHeader && !!head[i] && shape.wordsForNumbers(head[i]).length > 0;
  const stackAt = (i: number): string[] | undefined =>
    isWords(i + 1) && rows[i] + 1 === rows[i + 1] && !shape.isData(head[i])
      ? stackedNames(head[i], head[i + 1])
      : undefined;
  const start = !stackAt(found) && stackAt(found - 1) ? found - 1 : found;
  const stacked = stackAt(start);
  let end = start + Number(hasHeader) + Number(!!stacked);
  if (start > 0) notes.push(note('title', start, head[0].find(Boolean)!));
  if (!hasHeader) notes.push(note('noHeader'));
  if (
    isWords(end) &&
    head[end + 1] &&
    String(head[end]) !== String(head[start]) &&
    isUnitsLine(head[end], head.slice(end + 1), shape)
  ) {
    notes.push(note('unitsLine', head[end++].find(Boolean)!));
  }
  const below = head.slice(Math.max(end, start + 1));
  return {
    names: topCells([stacked ?? head[start], ...below], hasHeader, window.grid),
    hasHeader,
    stacked: !!stacked,
    row: rows[start],
    first: hasHeader ? rows[end - 1] + 1 : rows[start],
    shape,
  };
}

type Likeness = 'alone' | 'header' | 'words' | 'like' | 'unlike';

function likenessOf(row: string[], { names, shape }: Top): Likeness {
  // A word alone in a column of numbers, such as "k=3", is working. In the first column it may be a remark.
  if (row.filter(Boolean).length <= 1) {
    return !row[0] && shape.words(row).length > 0 ? 'unlike' : 'alone';
  }
  if (names.every((name, j) => name === row[j])) return 'header';
  const { length: words } = shape.words(row);
  if (words > 1) return 'words';
  return row.length < shape.width || (shape.isFull(row) && words === 0) ? 'like' : 'unlike';
}

/** Gives whether the rows after a gap are more of the table, and not working or another table. */
function continuation(window: Window, top: Top): (from: number) => boolean {
  // A file may have a gap after every row, so what was found of the rows ahead is kept for the next gap.
  let ahead = new Map<number, Likeness>();
  return (from) => {
    ahead = new Map(
      window
        .filledRows(ROWS_AFTER_GAP, from)
        .map((row) => [row, ahead.get(row) ?? likenessOf(window.texts(row), top)]),
    );
    // A line alone may be a heading, a comment or a remark, which have rules of their own.
    const next = [...ahead.values()].filter((each) => each !== 'alone');
    // Text files are often joined end to end, whereas a sheet repeats its header above another version of the table.
    if (next.includes('header')) return !window.grid.hidden;
    return (
      !next.includes('words') && 2 * next.filter((each) => each === 'like').length >= next.length
    );
  };
}

/** The body's rows. Unless the block was `given`, it ends at an empty row that something else follows. */
async function findBody(
  window: Window,
  top: Top,
  given: boolean,
  { notes }: Findings,
  signal?: AbortSignal,
): Promise<{ rows: number[]; below?: number }> {
  const { grid } = window;
  const { names, hasHeader, first } = top;
  const width = names.length;
  const text = (row: number, column: number): string => cellText(window.at(row, column));
  const skipped = new Map<'emptyRows' | 'repeatedHeader' | 'comments', number>();
  const reasonToSkip = (row: number): Parameters<typeof skipped.get>[0] | undefined => {
    const lead = text(row, 0);
    if (lead === '' && window.isEmptyFrom(row, 1)) return 'emptyRows';
    if (hasHeader && lead === names[0] && names.every((name, j) => name === text(row, j))) {
      return 'repeatedHeader';
    }
    return lead[0] === '#' && !fits(row) ? 'comments' : undefined;
  };
  const fits = (row: number): boolean =>
    window.width(row) >= width && window.isEmptyFrom(row, width);
  const goesOn = continuation(window, top);
  let rows: number[] = [];
  const misfits: number[] = [];
  let below: number | undefined;
  let gap = 0;
  await inBlocks(window.count - first, 8, { signal }, (from, to) => {
    for (let row = first + from; row < first + to && below === undefined; row++) {
      if (!window.has(row)) continue;
      const reason = reasonToSkip(row);
      if (reason === 'emptyRows') {
        gap++;
        continue;
      }
      if (gap > 0 && rows.length > 1 && !given && !goesOn(row)) {
        below = row;
      } else {
        if (gap > 0) skipped.set('emptyRows', (skipped.get('emptyRows') ?? 0) + gap);
        if (reason) skipped.set(reason, (skipped.get(reason) ?? 0) + 1);
        else if (rows.push(row) && !fits(row)) misfits.push(row);
      }
      gap = 0;
    }
  });
  if (misfits.length > 0) {
    // A footer's lines that have the table's shape stay, as a table to classify keeps all of its rows.
    const isShort = (i: number): boolean => window.width(rows[i]) < width;
    const start = footerStart(rows.length, width, (i, column) => text(rows[i], column), isShort);
    const footer = rows[start] ?? Infinity;
    const [row] = misfits;
    if (row < footer) {
      throw tableError('wrongCellCount', {
        unit: grid.unit,
        position: grid.lines?.[row] ?? row + 1,
        cells: window.width(row),
        expected: width,
        hasHeader,
      });
    }
    notes.push(note('footer', misfits.length, text(row, 0)));
    rows = rows.filter((each) => each < footer || !misfits.includes(each));
  }
  for (const [reason, count] of skipped) notes.push(note(reason, count));
  return { rows, below };
}

/** Joins a statement's continued lines, if a date near the top has an empty cell under it. */
async function withWholeRows(grid: Grid, signal?: AbortSignal): Promise<Grid> {
  const window = new Window(grid);
  const rows = window.filledRows(HEAD_ROWS);
  const text = (i: number, column: number): string => cellText(window.at(rows[i], column));
  const dates = [0, 1, 2, 3, 4].find((column) =>
    rows.some((_, i) => i > 0 && !text(i, column) && looksLikeDate(text(i - 1, column))),
  );
  if (dates === undefined) return grid;
  for (const row of rows) checkTableSize(0, window.width(row));
  const head = rows.map((row) => window.texts(row));
  return (await loadContinued(signal)).withLinesJoined(grid, head, dates, signal);
}

export async function tableOfGrid(
  asRead: Grid,
  { header, range }: LayoutOptions,
  signal?: AbortSignal,
): Promise<Table> {
  const grid = range === undefined ? await withWholeRows(asRead, signal) : asRead;
  const given = range === undefined ? undefined : (await loadAddress(signal)).parseRange(range);
  const whole = new Window(grid, given);
  let window = whole;
  let headRows = whole.filledRows(HEAD_ROWS);
  if (headRows.length === 0) throw tableError('emptyTable');
  for (const row of headRows) checkTableSize(0, whole.width(row));
  if (!given) {
    const head = headRows.map((row) => whole.texts(row));
    // Lines of unequal length are no saved sheet, and a cell too many in one of them is a mistake.
    const lengths = head.slice(head.length >> 2).map(({ length }) => length);
    const isSheet = grid.hidden || new Set(lengths.filter((length) => length > 1)).size === 1;
    const { left, right, depth } =
      isSheet && !isOneBlock(head)
        ? (await loadBlock(signal)).findColumns(head)
        : { left: 0, right: Infinity, depth: head.length };
    window = whole.narrowed(left, grid.hidden && right === Infinity ? widthOf(head) - 1 : right);
    headRows = headRows.slice(0, depth).filter((row) => !window.isEmptyFrom(row, 0));
  }

  const findings: Findings = { notes: [], warnings: [] };
  const top = findTop(window, headRows, findings, header);
  if (grid.continued) findings.notes.push(note('continued', grid.continued.size));
  const { names, hasHeader } = top;
  // NumPy writes its header as a comment.
  const columns = uniqueNames(
    names.map((name, column) =>
      !hasHeader ? '' : column === 0 ? name.replace(/^#\s+/, '') : name,
    ),
    findings.notes,
  );
  const { rows, below } = await findBody(window, top, !!given, findings, signal);

  const block = {
    top: top.row,
    left: window.columnAt(0),
    bottom: rows.at(-1) ?? top.row,
    right: window.columnAt(names.length - 1),
  };
  const numbersAbove = headRows.find(
    (row) => row < top.row && top.shape.numeric.length > 0 && top.shape.isData(window.texts(row)),
  );
  const otherRow = below ?? numbersAbove;
  const outside =
    otherRow === undefined
      ? await window.firstBeside(block, signal)
      : addressOf(otherRow, window.columnAt(window.texts(otherRow).findIndex(Boolean)));
  if (outside && !given) {
    findings.warnings.push(doubtOf('partOfGrid', { range: rangeOf(block), outside }));
  }
  const hidden = window.hiddenIn(top.first, below ?? window.count);
  if (hidden.rows + hidden.columns > 0) findings.warnings.push(doubtOf('hiddenCells', hidden));

  // R's header is one cell short, and its names belong to the last columns.
  const shift = Number(names[0] === '' && cellText(window.at(top.row, 0)) !== '');
  const typed = top.stacked
    ? names
    : columns.map((_, column) =>
        hasHeader && column >= shift ? window.at(top.row, column - shift) : '',
      );
  return new Table(columns, rows, {
    ...grid,
    cells: window.cells,
    range: rangeOf(block),
    hasHeader,
    header: typed,
    ...findings,
  });
}
