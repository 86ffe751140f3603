import { inBlocks } from '../../core/scheduling.js';
import type { Label } from '../../core/label.js';
import { note } from '../../core/messages/notes.js';
import type { Table } from '../table.js';
import { warning, type Findings } from '../../core/messages/warnings.js';
import { readCategories, type CategoryRules } from './categories.js';
import { isMeasurement, MANY_CLASSES } from './measurement.js';

/** No leading zeros, and few enough digits for a number to hold them. */
const PLAIN_NUMBER = /^[+-]?(0|[1-9]\d{0,14})([.,]\d{1,15})?$/;

/** The names as numbers, if that loses nothing: `007` stays text, and so do `1.1` and `1.10`. */
function asNumbers(names: string[]): number[] | undefined {
  if (!names.every((name) => PLAIN_NUMBER.test(name) && !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(name))) {
    return undefined;
  }
  const numbers = names.map((name) => Number(name.replace(',', '.')));
  return numbers.every(Number.isInteger) || new Set(numbers).size === numbers.length
    ? numbers
    : undefined;
}

export interface LabelColumn {
  /** One per labelled row. */
  labels: Label[];
  labelled: number[];
  unlabelled: number[];
  /** How the table writes a label that is a number, where JavaScript would write it otherwise. */
  spellings: Map<Label, string>;
  /** Whether the labels are amounts. */
  measured: boolean;
}

export async function readLabelColumn(
  table: Table,
  column: number,
  rules: CategoryRules,
  findings: Findings,
  signal?: AbortSignal,
): Promise<LabelColumn> {
  const { names, codes, missingWords, ...found } = (await readCategories(
    table,
    column,
    rules,
    Infinity,
    signal,
  ))!;
  const name = table.columns[column];
  const labelled: number[] = [];
  const unlabelled: number[] = [];
  await inBlocks(codes.length, 1, { signal }, (start, end) => {
    for (let row = start; row < end; row++) (codes[row] < 0 ? unlabelled : labelled).push(row);
  });

  // Records have types of their own, so 1 stays a number and "1" stays text.
  const numbers = table.origin.unit === 'Record' ? undefined : asNumbers(names);
  const { notes, warnings } = findings;
  for (const each of found.notes) notes.push(each);
  warnings.push(...found.warnings);
  if (numbers) notes.push(note('numericLabels', name));
  if (names.length === 1) warnings.push(warning('oneClass', { column: name }));
  for (const [text, count] of rules.missing.guessed && !numbers ? missingWords : []) {
    if (/^\p{L}/u.test(text)) {
      warnings.push(warning('labelsMissing', { column: name, text, count }));
    }
  }

  const labels: Label[] = [];
  await inBlocks(labelled.length, 4, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const cell = table.cell(labelled[i], column);
      const code = codes[labelled[i]];
      labels.push(typeof cell === 'number' ? cell : (numbers ?? names)[code]);
    }
  });
  const sizes = new Uint32Array(names.length);
  const distinct: Label[] = [];
  labelled.forEach((row, i) => {
    sizes[codes[row]]++;
    distinct[codes[row]] = labels[i];
  });
  const measured = isMeasurement(distinct, (code) => sizes[code]);
  if (measured || names.length > Math.max(MANY_CLASSES, labelled.length / 3)) {
    warnings.push(warning('manyClasses', { column: name, count: names.length }));
  }
  const spellings = new Map(
    numbers?.flatMap((number, i) =>
      String(number) === names[i] ? [] : [[number, names[i]] as const],
    ),
  );
  return { labels, labelled, unlabelled, spellings, measured };
}
