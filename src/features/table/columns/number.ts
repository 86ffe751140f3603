import { lazy } from '../../../base/lazy.js';
import { yieldIfDue } from '../../../base/scheduling.js';
import type { Column, Notation } from '../infer/columns.js';
import { detectDecimalMark, resolveDecimalMarks } from '../infer/decimal-marks.js';
import { MISSING, WORD } from '../infer/numerals.js';
import { parseQuantity } from '../infer/quantities.js';
import { truthOf } from '../infer/spellings.js';
import { loadWorded } from '../infer/types.js';
import { doubtOf, tableError, type Findings } from '../messages.js';
import { note } from '../notes.js';
import type { NumberSpec } from '../plugin.js';
import type { AboutCells } from '../warning-texts.js';
import {
  reportMissing,
  type ColumnCells,
  type ColumnParser,
  type FitContext,
} from './column-type.js';

const loadCategories = lazy(() => import('./category.js'));

/** Reads all that can be a number, and refuses the rest. The decimal mark is settled later, with the other columns'. */
export async function readNumbers(column: Column, notation: Notation): Promise<void> {
  await column.readQuantities(notation);
  if (column.counts[WORD] === 0) return;
  const cell = column.table.cite(column.forms.indexOf(WORD), column.index);
  const unit = column.unit && parseQuantity(cell.text) && { expected: column.unit };
  throw tableError('wordInExamples', { ...cell, type: 'number', ...unit });
}

/** Reads yes and no as 1 and 0, if `binary`. Gives the rows of the words that are left. */
export async function readTruths(column: Column, binary?: boolean): Promise<number[]> {
  const unread: number[] = [];
  await column.eachWord((row, text) => {
    const truth = binary ? truthOf(text) : undefined;
    if (truth === undefined) unread.push(row);
    else column.replaceWord(row, Number(truth));
  });
  return unread;
}

/** Refuses a value that is too large, and says what was assumed in reading the others. */
export function reportNumbers(column: Column, findings: Findings): void {
  const { name, values, unit, tallies } = column;
  column.checkMagnitude();
  const about = ({ row, count }: { row: number; count: number }): AboutCells => ({
    column: name,
    text: column.text(row),
    count,
  });
  const { placeholder, inexact, converted } = tallies;
  if (unit) findings.notes.push(note('unit', name, unit));
  if (placeholder.count > 0) findings.warnings.push(doubtOf('placeholders', about(placeholder)));
  if (inexact.count > 0) {
    const value = values[inexact.row];
    findings.warnings.push(doubtOf('inexactNumbers', { ...about(inexact), value }));
  }
  if (converted.count > 0) {
    findings.notes.push(note('converted', name, converted.count, unit));
    const bare = column.forms.findIndex(
      (form, row) =>
        form !== MISSING && values[row] !== 0 && !parseQuantity(column.text(row))?.unit,
    );
    if (bare < 0) return;
    findings.warnings.push(doubtOf('unitAssumed', { column: name, text: column.text(bare), unit }));
  }
}

export const numberParser: ColumnParser = {
  /** Words that were declared to be numbers may be yes and no, or the steps of a scale. */
  async fit({ column, guess }, context) {
    const worded = guess.type === 'category' || guess.type === 'text';
    if (worded && guess.texts.every((text) => truthOf(text) !== undefined)) {
      await readTruths(column, true);
    } else if (worded) {
      const steps = await (await loadCategories(context.signal)).fitOrdinal(column, context);
      if (steps) return steps;
    }
    await readNumbers(column, guess);
    const { minus } = guess;
    if (minus) context.findings.notes.push(note('sides', column.name, minus));
    return { spec: { type: 'number', ...(minus && { minus }) }, cells: column.values };
  },
};

/**
 * Settles the decimal marks of all the training columns of numbers together. A mark is remembered only if
 * the table has a fraction or grouped digits, and so really has one. `read` are all the columns that were read, and
 * `emptyIsMissing` the positions of those that are not to be taken for money out or money in.
 */
export async function finishNumbers(
  fitted: [Column, ColumnCells][],
  read: Column[],
  emptyIsMissing: number[],
  { findings, signal }: FitContext,
): Promise<void> {
  const columns = fitted.map(([column]) => column);
  const mayPair = columns.filter(({ index }) => !emptyIsMissing.includes(index));
  const hasGaps = read.some(({ counts }) => counts[MISSING] > 0 && counts[WORD] === 0);
  const sides = hasGaps ? await (await loadWorded(signal)).sideColumns(mayPair, read) : undefined;
  const marks = resolveDecimalMarks(columns, [], findings);
  const shown = columns.some(
    ({ table, groupedRow, values }) =>
      table.origin.options?.decimal ||
      groupedRow >= 0 ||
      values.some((value) => value % 1 > 0 || value % 1 < 0),
  );
  const commonMark = detectDecimalMark(columns) ?? '.';
  for (const [c, [column, result]] of fitted.entries()) {
    await yieldIfDue(signal);
    const { name, values, unit } = column;
    if (sides?.has(column)) {
      column.fillGapsWithZero();
      findings.notes.push(note('emptyIsZero', name));
    }
    reportNumbers(column, findings);
    reportMissing(name, values, findings);
    result.spec = {
      ...(result.spec as NumberSpec),
      ...(sides?.has(column) && { emptyIsZero: true }),
      unit: unit || undefined,
      decimal: shown ? (marks[c] ?? commonMark) : undefined,
      binary:
        values.every((value) => value === 0 || value === 1 || Number.isNaN(value)) || undefined,
    };
  }
}
