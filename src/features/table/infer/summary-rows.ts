/** Rows that have a table's shape but are no examples: totals, comments, and remarks at its end. */
import { inBlocks } from '../../../base/scheduling.js';
import { doubtOf, type Findings } from '../messages.js';
import { note } from '../notes.js';
import { cellText, type Table } from '../table.js';
import { numberIn } from './quantities.js';

const TOTAL =
  /^((grand |sub-? ?)?totals?|sum|summe|gesamt|average|mean|合计|总计|小计)\b.{0,40}$|^(合计|总计|小计)|^.{1,40} (sub-?)?total:?$/i;
const CERTAIN_TOTAL = /(grand |sub-? ?)total|小计|总计/i;

/** At either end of a table, a row with such a name sums up the others. */
const SUMMARY_NAME =
  /^((grand )?totals?|sum|summe|gesamt|world( total)?|overall|average|avg|mean|median|std\.?( ?dev)?|standard deviation|maximum|minimum|合计|总计|平均值?):?$/i;

/** These are names too, so they count only beside another such row. */
const EXTREME_NAME = /^(max|min):?$/i;

const MAX_END_ROWS = 10;

/** With fewer other rows, one may be their sum by chance. */
const MIN_SUMMED_ROWS = 4;

/** How many leading columns are summed to check whether a row is a total. */
const SUMMED_COLUMNS = 12;

type TextAt = (row: number, column: number) => string;

/** A row's name is in its first column, or in the second where the first has ranks. */
const leadOf = (text: TextAt, row: number): string => text(row, 0) || text(row, 1);

/** How many rows from one end are summaries or remarks. `rowAt` counts from that end. */
function endLength(
  count: number,
  rowAt: (i: number) => number,
  text: TextAt,
  isRemark?: (row: number) => boolean,
): number {
  const lead = (i: number): string => (i >= 0 && i < count ? leadOf(text, rowAt(i)) : '');
  // A word that recurs in the body is one of the column's values.
  const recurs = (i: number): boolean =>
    Array.from({ length: Math.min(count, 200) }, (_, other) => other).some(
      (other) => other !== i && other !== count - 1 && lead(other) === lead(i),
    );
  const isNamed = (i: number): boolean => SUMMARY_NAME.test(lead(i)) || EXTREME_NAME.test(lead(i));
  const isSummary = (i: number): boolean =>
    isNamed(i) &&
    (SUMMARY_NAME.test(lead(i)) || isNamed(i - 1) || isNamed(i + 1)) &&
    (i > 0 || !recurs(i));
  let length = 0;
  while (
    length < Math.min(MAX_END_ROWS, count - 1) &&
    (isRemark?.(rowAt(length)) || isSummary(length))
  ) {
    length++;
  }
  return length;
}

/** Where the totals and remarks at a table's end begin. A line that `isShort` of cells needs less evidence. */
export function footerStart(
  count: number,
  width: number,
  text: TextAt,
  isShort: (row: number) => boolean = () => false,
): number {
  const isRemark = (row: number): boolean => {
    const lead = text(row, 0);
    if (isShort(row) && TOTAL.test(lead)) return true;
    for (let column = 1; column < width; column++) if (text(row, column) !== '') return false;
    const signs = Number(width > 2) + Number(/\s/.test(lead)) + Number(isShort(row));
    return Number.isNaN(numberIn(lead)) && signs >= 2;
  };
  return count - endLength(count, (i) => count - 1 - i, text, isRemark);
}

/** Whether a row's numbers are the sums of the others'. It must also lack a cell that they have, or match in two columns. */
function isSumOfRest(table: Table, text: TextAt, row: number, first: number, end: number): boolean {
  if (end - first <= MIN_SUMMED_ROWS) return false;
  const columns = [...table.columns.keys()].slice(0, SUMMED_COLUMNS);
  const numeric = columns.filter((j) => numberIn(text(row, j)) > 0);
  const isSum = (j: number): boolean => {
    const total = numberIn(text(row, j));
    let rest = 2 * total;
    // An ordinary row is soon outgrown, or meets a negative number, so few rows are read.
    for (let other = first; other < end; other++) {
      const value = numberIn(text(other, j)) || 0;
      rest -= value;
      if (value < 0 || rest < -total) return false;
    }
    return Math.abs(rest) <= total / 500;
  };
  const lacks = columns.some((j) => text(row, j) === '' && text(first + 1, j) !== '');
  return numeric.length >= (lacks ? 1 : 2) && numeric.every(isSum);
}

/** Keeps the sums of the rows so far, and of those since the last total. */
function runningSums(
  width: number,
  text: TextAt,
): { match(row: number): boolean; skip(row: number): void } {
  const [all, recent] = [new Float64Array(width), new Float64Array(width)];
  const valuesIn = (row: number): number[] =>
    Array.from({ length: width }, (_, j) => numberIn(text(row, j)));
  const near = (value: number, sum: number): boolean =>
    Math.abs(value - sum) <= Math.abs(sum) / 100;
  let next = 0;
  return {
    /** Whether a row repeats the sums of those above it, in most of its numbers. Rows must ascend. */
    match(row) {
      for (; next < row; next++) {
        valuesIn(next).forEach((value, j) => {
          all[j] += value || 0;
          recent[j] += value || 0;
        });
      }
      const values = valuesIn(row);
      const matching = values.filter(
        (value, j) => value !== 0 && (near(value, all[j]) || near(value, recent[j])),
      );
      return row > 1 && matching.length > 0 && matching.length > values.filter(Boolean).length / 2;
    },

    /** Leaves a total out of the sums. */
    skip(row) {
      next = row + 1;
      recent.fill(0);
    },
  };
}

/** The rows to train on. A table to classify keeps all of its rows, so this is not decided on reading. */
export async function withoutSummaries(
  table: Table,
  label: number,
  { notes, warnings }: Findings,
  signal?: AbortSignal,
): Promise<number[]> {
  const text = (row: number, column: number): string => cellText(table.cell(row, column));
  const alone = (row: number): boolean =>
    table.columns.every((_, j) => j === 0 || text(row, j) === '');
  const typed = table.origin.unit === 'Record' || !!table.origin.declared;
  let [first, end] = [0, table.size];
  if (!typed) {
    end = footerStart(end, table.columns.length, text);
    first = endLength(end, (i) => i, text);
    if (isSumOfRest(table, text, end - 1, first, end)) end--;
    else if (isSumOfRest(table, text, first, first, end)) first++;
  }
  if (end < table.size) notes.push(note('footer', table.size - end, leadOf(text, end)));

  const kept: number[] = [];
  const sums = runningSums(Math.min(SUMMED_COLUMNS, table.columns.length), text);
  const totals: number[] = [];
  let comments = 0;
  await inBlocks(end, 8, { signal }, (from, to) => {
    for (let row = from; row < to; row++) {
      const lead = typed ? '' : leadOf(text, row);
      if (lead[0] === '#' && alone(row)) comments++;
      else if (
        row < first ||
        (lead > '9' && TOTAL.test(lead) && (sums.match(row) || CERTAIN_TOTAL.test(lead)))
      ) {
        sums.skip(row);
        totals.push(row);
      } else kept.push(row);
    }
  });
  if (comments > 0) notes.push(note('comments', comments));
  if (totals.length > 0) notes.push(note('totals', totals.length, leadOf(text, totals[0])));
  const footer = Array.from({ length: table.size - end }, (_, i) => end + i);
  const labelled = [...totals, ...footer].filter((row) => label > 0 && text(row, label) !== '');
  if (labelled.length > 0) {
    warnings.push(
      doubtOf('totalsSkipped', { text: leadOf(text, labelled[0]), count: labelled.length }),
    );
  }
  return kept;
}
