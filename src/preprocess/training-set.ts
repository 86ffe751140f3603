/** Turns a table into training rows, and reports every decision on the way. */
import { BOOLEAN, checkOptions, type Rule } from '../errors/check-options.js';
import { knnError } from '../errors/error.js';
import type { Matrix } from '../search/data/matrix.js';
import { NO_CATEGORY, readCategories, type Categories } from '../table/infer/categories.js';
import { readColumns, settleMarks, type Column } from '../table/infer/columns.js';
import { defaultLabelColumn, readLabelColumn } from '../table/infer/labels.js';
import { Missing } from '../table/infer/missing.js';
import { MISSING } from '../table/infer/numerals.js';
import { isNumeric, reasonToIgnore } from '../table/infer/roles.js';
import type { Label } from '../table/label.js';
import { isUnnamed } from '../table/layout.js';
import { note, wordNote, type Note } from '../table/notes.js';
import type { Table } from '../table/table.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { yieldIfDue } from '../tasks/scheduling.js';
import {
  assemble,
  isTextList,
  type EncodedFeature,
  type FeatureEncoder,
  type FeatureCells,
} from './feature-encoder.js';

export interface FitTableOptions {
  /** By default a column named label, class or target, or else the last. */
  label?: string;
  /** By default the other columns, less row numbers, identifiers, dates and free text. */
  features?: readonly string[];
  /** What stands for a missing value, in place of NA, N/A, NaN, null and ?. */
  missing?: readonly string[];
  /** Keeps spellings apart that differ only in letter case. */
  matchCase?: boolean;
}

export interface TableReport {
  label: string;
  features: string[];
  ignored: { column: string; reason: string }[];
  /** How many rows were not trained on, as they have no label. */
  unlabelled: number;
  notes: string[];
  /** The same facts for programs: which rows have no label, and the reasons and notes by code. */
  details: { unlabelledRows: number[]; ignored: Note[]; notes: Note[] };
}

export interface TrainingSet {
  rows: Matrix;
  labels: Label[];
  encoder: FeatureEncoder;
  report: TableReport;
}

/** A text column with more spellings than this is a feature only when it is listed. */
const MAX_CATEGORIES = 250;

const RULES: Record<keyof FitTableOptions, Rule> = {
  label: ['columnName', (value) => typeof value === 'string'],
  features: ['columnNames', (value) => isTextList(value) && value.length > 0],
  missing: ['strings', isTextList],
  matchCase: BOOLEAN,
};

function numberFeature(column: Column, notes: Note[]): EncodedFeature {
  const { name, values, forms, counts } = column;
  let sum = 0;
  for (let row = 0; row < values.length; row++) if (forms[row] !== MISSING) sum += values[row];
  const mean = sum / column.numbers;
  if (counts[MISSING] > 0) notes.push(note('filled', name, counts[MISSING], mean));
  return { name, mean, unit: column.unit || undefined };
}

/** Sorts the categories, so that the order of the rows does not decide the order of the columns. */
function textFeature(
  name: string,
  { names, codes, notes: spellings }: Categories,
  notes: Note[],
): EncodedFeature {
  const categories = [...names].sort();
  const positionOf = new Map(categories.map((category, position) => [category, position]));
  const positions = names.map((category) => positionOf.get(category)!);
  let absent = 0;
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === NO_CATEGORY) absent++;
    else codes[row] = positions[codes[row]];
  }
  notes.push(note('oneHot', name, categories.length), ...spellings);
  if (absent > 0) notes.push(note('missingText', name, absent));
  return { name, categories };
}

export async function trainingSet(
  whole: Table,
  options: FitTableOptions,
  call: CallOptions,
): Promise<TrainingSet> {
  checkOptions(options, RULES);
  const { signal } = call;
  const { matchCase = false } = options;
  const missing = new Missing(options.missing);
  if (whole.size === 0) {
    throw knnError('onlyHeader');
  }
  if (whole.columns.length < 2) {
    throw knnError('oneColumn', { column: whole.columns[0] });
  }
  const labelIndex =
    options.label === undefined ? defaultLabelColumn(whole) : whole.find(options.label);
  const label = whole.columns[labelIndex];
  const {
    labels,
    labelled,
    unlabelled,
    notes: labelNotes,
  } = await readLabelColumn(whole, labelIndex, missing, matchCase, signal);
  if (labels.length === 0) {
    throw knnError('noLabels', { column: label });
  }
  const table = unlabelled.length > 0 ? whole.select(labelled) : whole;

  const others = [...table.columns.keys()].filter((index) => index !== labelIndex);
  const listed = options.features && new Set(options.features.map((name) => table.find(name)));
  if (listed?.has(labelIndex)) {
    throw knnError('labelAsFeature', { column: label });
  }
  const ignored = new Map(
    listed
      ? others.filter((index) => !listed.has(index)).map((index) => [index, note('unlisted')])
      : [],
  );
  const chosen = new Map<Column, Categories | undefined>();
  for (const column of await readColumns(
    table,
    listed ? [...listed] : others,
    missing,
    subProgress(call, 0, 0.8),
  )) {
    await yieldIfDue(signal);
    let reason = column.counts[MISSING] === table.size ? note('empty') : undefined;
    if (!listed && others.length > 1) {
      reason ??= reasonToIgnore(column, labelled, isUnnamed(table, column.index));
    }
    let categories: Categories | undefined;
    if (!reason && !isNumeric(column)) {
      categories = await readCategories(
        table,
        column.index,
        { missing, matchCase, limit: listed ? Infinity : MAX_CATEGORIES },
        signal,
      );
      if (!categories) reason = note('freeText');
    }
    if (!reason && !categories) column.requireNumbers('wordInExamples');
    if (reason) ignored.set(column.index, reason);
    else chosen.set(column, categories);
  }
  const reasons = [...ignored].map(([index, reason]) => ({
    column: table.columns[index],
    reason: wordNote(reason),
  }));
  if (chosen.size === 0) {
    throw knnError('noFeatures', { ignored: reasons.map(({ column }) => column) });
  }

  const notes = [
    ...table.origin.notes,
    ...(options.label === undefined ? [note('defaultLabel', label)] : []),
    ...labelNotes,
  ];
  notes.push(...settleMarks([...chosen.keys()].filter((column) => !chosen.get(column))));
  const features: EncodedFeature[] = [];
  const cells: FeatureCells[] = [];
  for (const [column, categories] of chosen) {
    await yieldIfDue(signal);
    features.push(
      categories ? textFeature(column.name, categories, notes) : numberFeature(column, notes),
    );
    cells.push(categories?.codes ?? column);
  }
  const encoder = { label, features, matchCase, missing: options.missing && [...options.missing] };
  const report = {
    label,
    features: features.map(({ name }) => name),
    ignored: reasons,
    unlabelled: unlabelled.length,
    notes: notes.map((each) => wordNote(each)),
    details: { unlabelledRows: unlabelled, ignored: [...ignored.values()], notes },
  };
  return {
    rows: await assemble(encoder, cells, table.size, subProgress(call, 0.8, 1)),
    labels,
    encoder,
    report,
  };
}
