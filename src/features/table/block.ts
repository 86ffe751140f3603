/** Finds which columns of a grid hold its main table, where there is working or a note beside it. */
import { findStart, shareFilled, widthOf } from './header.js';

/** A table starts within this many rows that are not empty. */
const MAX_START = 40;

/** A block ends at this many rows in a row that do not fill it. Fewer may be headings inside it. */
const MAX_MISFITS = 3;

/** People put their data first and their working after it, so the first block wins unless it is this much smaller. */
const MUCH_SMALLER = 3;

interface Columns {
  left: number;
  right: number;
  /** How many of the first rows show what the table is like. Those after them may be working. */
  depth: number;
}

interface Core extends Pick<Columns, 'left' | 'right'> {
  rows: number[];
  cells: number;
}

/** The stretches of two or more filled cells. */
function runsOf(row: string[]): [left: number, right: number][] {
  const runs: [number, number][] = [];
  for (let left = 0, end = 0; left < row.length; left = ++end) {
    while (row[end]) end++;
    if (end - left > 1) runs.push([left, end - 1]);
  }
  return runs;
}

/** The first large rectangle that is mostly filled. */
function findCore(head: string[][]): Core | undefined {
  const before = head.map((row) => {
    const sums = new Uint32Array(row.length + 1);
    row.forEach((cell, j) => (sums[j + 1] = sums[j] + Number(!!cell)));
    return (column: number): number => sums[Math.min(column, row.length)];
  });
  const cores = head.slice(0, MAX_START).flatMap((row, top) =>
    runsOf(row)
      .slice(0, MAX_START)
      .map(([left, right]) => {
        const core: Core = { left, right, rows: [], cells: 0 };
        for (let i = top, misfits = 0; i < head.length && misfits < MAX_MISFITS; i++) {
          const filled = before[i](right + 1) - before[i](left);
          misfits = 2 * filled > right - left + 1 ? 0 : misfits + 1;
          if (misfits > 0) continue;
          core.rows.push(i);
          core.cells += filled;
        }
        return core;
      }),
  );
  const most = Math.max(...cores.map(({ cells }) => cells));
  const large = cores.filter(({ cells, rows }) => rows.length > 2 && MUCH_SMALLER * cells >= most);
  // A query above a table may line up with some of its columns. The table itself is then the larger of the two.
  const [first] = large.toSorted((a, b) => Number(a.left > b.right) - Number(b.left > a.right));
  const overlaps = (core: Core): boolean =>
    core.left <= first.right && core.right >= first.left && core.rows[0] <= first.rows.at(-1)!;
  return (
    first &&
    large.filter(overlaps).reduce((best, core) => (density(core) > density(best) ? core : best))
  );
}

/** Its filled cells, less its empty ones. */
const density = ({ left, right, rows, cells }: Core): number =>
  2 * cells - rows.length * (right - left + 1);

/** `head` has the first rows that are not empty. */
export function findColumns(head: string[][]): Columns {
  const [width, core] = [widthOf(head), findCore(head)];
  if (!core) return { left: 0, right: Infinity, depth: head.length };

  const depth = core.rows.at(-1)! + 1;
  const { start, hasHeader } = findStart(
    head.slice(0, depth).map((row) => row.slice(core.left, core.right + 1)),
  );
  const names = hasHeader ? head[start] : [];
  const body = core.rows.filter((i) => i >= start + Number(hasHeader)).map((i) => head[i]);
  const belongs = (column: number): boolean =>
    !!names[column] || shareFilled(body, column) >= (hasHeader ? 0.8 : 0.05);
  let { left, right } = core;
  // Beyond an empty column, only a new name above a full column goes on with the table.
  const resumes = (column: number): boolean =>
    shareFilled(body, column) >= 0.8 &&
    (!hasHeader || (!!names[column] && !names.slice(left, right + 1).includes(names[column])));
  const isSpacer = (column: number): boolean => shareFilled(body, column) === 0;
  while (left > 0 && (belongs(left - 1) || (isSpacer(left - 1) && resumes(left - 2)))) left--;
  while (right < width - 1 && (belongs(right + 1) || (isSpacer(right + 1) && resumes(right + 2)))) {
    right++;
  }
  while (left < right && !belongs(left)) left++;
  while (left < right && !belongs(right)) right--;
  return { left, right, depth };
}
