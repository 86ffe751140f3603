/** Reads a label column as amounts, by the rules for a feature's numbers: `$1,200` is 1200. */
import { forEachInBlocks, inBlocks } from '../../base/scheduling.js';
import { isMeasurement } from '../../model/label.js';
import { readNumbers, reportNumbers } from './columns/number.js';
import type { CategoryRules } from './infer/categories.js';
import { readColumns, type Column } from './infer/columns.js';
import { inHours } from './infer/dates.js';
import { detectDecimalMark, resolveDecimalMarks } from './infer/decimal-marks.js';
import type { LabelColumn } from './infer/labels.js';
import { MissingTarget, type Missing } from './infer/missing.js';
import { COMMA_OR_GROUP, POINT_OR_GROUP } from './infer/numerals.js';
import { guessType } from './infer/types.js';
import type { Findings } from './messages.js';
import { note } from './notes.js';
import type { DecimalMark, Table } from './table.js';

async function holdsAmounts({ values, signal }: Column): Promise<boolean> {
  const sizes = new Map<number, number>();
  await inBlocks(values.length, 16, { signal }, (start, end) => {
    for (const value of values.subarray(start, end)) {
      if (!Number.isNaN(value)) sizes.set(value, (sizes.get(value) ?? 0) + 1);
    }
  });
  const counts = [...sizes.values()];
  return isMeasurement([...sizes.keys()], (i) => counts[i]);
}

/** Only `1,234` and its like need the other columns to say what the mark is. */
async function markElsewhere(
  { table, counts, signal }: Column,
  missing: Missing,
): Promise<DecimalMark | undefined> {
  if (counts[POINT_OR_GROUP] + counts[COMMA_OR_GROUP] === 0) return undefined;
  return (
    detectDecimalMark(await readColumns(table, [...table.columns.keys()], missing, { signal })) ??
    undefined
  );
}

/** Unless `required`, it gives nothing for a column that may as well hold classes. */
export async function readTargets(
  table: Table,
  index: number,
  required: boolean,
  rules: CategoryRules,
): Promise<LabelColumn | undefined> {
  const { signal } = rules;
  const findings: Findings = { notes: [], warnings: [] };
  const missing = rules.missing.guessed ? new MissingTarget() : rules.missing;
  const timesAsHours = table.mapped(new Map([[index, inHours]]));
  const [column] = await readColumns(timesAsHours, [index], missing, { signal });
  const guess = await guessType(column);
  const { type, minus, texts } = guess;
  await column.readQuantities(guess);
  const codes = type !== 'number' || texts.some((text) => /^0\d/.test(text));
  if (!required && (codes || !(await holdsAmounts(column)))) return undefined;
  await readNumbers(column, guess);
  resolveDecimalMarks([column], [await markElsewhere(column, rules.missing)], findings);
  const isRegression = await holdsAmounts(column);
  if (!required && !isRegression) return undefined;

  reportNumbers(column, findings);
  if (minus) findings.notes.push(note('sides', column.name, minus));
  findings.notes.push(note('targets', column.name));
  const [labels, labelled, unlabelled]: number[][] = [[], [], []];
  await forEachInBlocks(table.size, 4, { signal }, (row) => {
    const value = column.values[row];
    (Number.isNaN(value) ? unlabelled : labelled).push(row);
    if (!Number.isNaN(value)) labels.push(value);
  });
  return { labels, labelled, unlabelled, spellings: new Map(), isRegression, ...findings };
}
