/** Learns how to read one column of a training table, once its type is decided. */
import { knnError } from '../core/error.js';
import { NO_CATEGORY, readCategories, type CategoryRules } from '../table/infer/categories.js';
import type { Column } from '../table/infer/columns.js';
import { MISSING, WORD } from '../table/infer/numerals.js';
import { parseQuantity } from '../table/infer/quantities.js';
import { orderedLevels, truthOf } from '../table/infer/spellings.js';
import type { Guess } from '../table/infer/types.js';
import { note } from '../core/messages/notes.js';
import type { DecimalMark } from '../table/table.js';
import { warning, type Findings } from '../core/messages/warnings.js';
import type { FeatureCells, FeatureType } from './schema.js';

export interface FittedFeature {
  feature: FeatureType;
  cells: FeatureCells;
}

export interface Fitting extends CategoryRules {
  dayFirst?: boolean;
  findings: Findings;
  signal?: AbortSignal;
}

/** The mean of every `width`-th value from `offset` on. It says how many were gaps. */
export function meanOf(
  name: string,
  values: Float64Array,
  findings?: Findings,
  width = 1,
  offset = 0,
): number {
  let [sum, count] = [0, 0];
  for (let i = offset; i < values.length; i += width) {
    if (Number.isNaN(values[i])) continue;
    sum += values[i];
    count++;
  }
  const mean = sum / count || 0;
  const gaps = values.length / width - count;
  if (gaps > 0) findings?.notes.push(note('filled', name, gaps, mean));
  if (gaps > count) findings?.warnings.push(warning('mostlyMissing', { column: name }));
  return mean;
}

/** Reads all that can be a number, and refuses the rest. Its decimal mark is settled with the other columns'. */
export async function readNumbers(
  column: Column,
  unit: string,
  { signal }: Fitting,
): Promise<void> {
  await column.readQuantities(unit, signal);
  if (column.counts[WORD] === 0) return;
  throw knnError('wordInExamples', {
    ...column.table.cite(column.forms.indexOf(WORD), column.index),
    type: 'number',
  });
}

/** For a column that is to be numbers, but holds yes and no, or the steps of a scale. */
export async function readWordsAsNumbers(
  column: Column,
  guess: Guess,
  fitting: Fitting,
): Promise<FittedFeature | undefined> {
  if (guess.texts.every((text) => truthOf(text) !== undefined)) {
    await column.eachWord(
      fitting.signal,
      (row, text) => truthOf(text) === undefined || column.replaceWord(row, Number(truthOf(text))),
    );
    return undefined;
  }
  const fitted = await fitCategories(
    column,
    { ordered: true, limit: 20 },
    { ...fitting, findings: { notes: [], warnings: [] } },
  );
  return fitted?.feature.type === 'ordinal'
    ? fitCategories(column, { ordered: true, limit: 20 }, fitting)
    : undefined;
}

/** Refuses a value that is too large, and says what was assumed in reading the others. */
export function reportNumbers(column: Column, findings: Findings): void {
  const { name, values, unit, tallies } = column;
  column.checkMagnitude();
  const about = (row: number): { column: string; text: string } => ({
    column: name,
    text: column.text(row),
  });
  const { placeholder, inexact, converted } = tallies;
  if (unit) findings.notes.push(note('unit', name, unit));
  if (placeholder.count > 0) {
    findings.warnings.push(
      warning('placeholders', { ...about(placeholder.row), count: placeholder.count }),
    );
  }
  if (inexact.count > 0) {
    findings.warnings.push(
      warning('inexactNumbers', {
        ...about(inexact.row),
        count: inexact.count,
        value: values[inexact.row],
      }),
    );
  }
  if (converted.count > 0) {
    findings.notes.push(note('converted', name, converted.count, unit));
    const bare = column.forms.findIndex(
      (form, row) =>
        form !== MISSING && values[row] !== 0 && !parseQuantity(column.text(row))?.unit,
    );
    if (bare >= 0) findings.warnings.push(warning('unitAssumed', { ...about(bare), unit }));
  }
}

export function fitNumbers(
  column: Column,
  decimal: DecimalMark | undefined,
  findings: Findings,
): FittedFeature {
  const { name, values, unit } = column;
  reportNumbers(column, findings);
  const binary = values.every((value) => value === 0 || value === 1 || Number.isNaN(value));
  const mean = meanOf(name, values, findings);
  return {
    feature: {
      type: 'number',
      mean,
      unit: unit || undefined,
      decimal,
      binary: binary || undefined,
    },
    cells: values,
  };
}

/** Nothing beyond `limit` spellings. With `ordered`, the steps of a known scale become one number. */
export async function fitCategories(
  { table, index, name }: Column,
  { ordered, limit }: { ordered: boolean; limit: number },
  fitting: Fitting,
): Promise<FittedFeature | undefined> {
  const found = await readCategories(table, index, fitting, limit, fitting.signal);
  if (!found) return undefined;
  const { findings } = fitting;
  const levels = ordered ? orderedLevels(found.names) : undefined;
  // Sorted, so that the order of the rows does not decide the order of the columns.
  const names = levels ?? [...found.names].sort();
  const positionOf = new Map(names.map((each, position) => [each, position]));
  const positions = found.names.map((each) => positionOf.get(each)!);
  const codes = found.codes.map((code) => (code === NO_CATEGORY ? code : positions[code]));
  findings.notes.push(levels ? note('ordered', name, levels) : note('oneHot', name, names.length));
  for (const each of found.notes) findings.notes.push(each);
  findings.warnings.push(...found.warnings);
  if (levels) {
    const cells = Float64Array.from(codes, (code) => (code === NO_CATEGORY ? NaN : code));
    return { feature: { type: 'ordinal', levels, mean: meanOf(name, cells, findings) }, cells };
  }
  const absent = codes.reduce((count, code) => count + Number(code === NO_CATEGORY), 0);
  if (absent > 0) findings.notes.push(note('missingText', name, absent));
  return { feature: { type: 'category', categories: names }, cells: codes };
}
